import type { Control, GuiEvidence } from "./evidence.ts";
import { isField } from "./field-words.ts";
import { entersPassword } from "./password.ts";

/** Nothing is shortened here: half of a secret would no longer be recognised and masked. */
const quoted = (text: string): string => `"${text.replace(/\s+/g, " ").trim()}"`;

function nameOf(control: Control | undefined): string {
  if (isField(control)) return control?.caption ? `the ${quoted(control.caption)} field` : "a field";
  const label = control?.text.trim() || control?.name?.trim();
  if (label) return quoted(label);
  return control?.role === "blank" ? "blank space" : "an icon";
}

/** A step in a few words. */
export function summarise({ action, control, context, script }: GuiEvidence): string {
  const inTerminal = context?.kind === "terminal";
  const place = inTerminal
    ? " in the terminal"
    : isField(control) && control?.caption
      ? ` in ${quoted(control.caption)}`
      : "";
  switch (action.type) {
    case "click": {
      const verb = action.button === "right" ? "Right-click" : (action.count ?? 1) > 1 ? "Double-click" : "Click";
      return `${verb} ${nameOf(control)}`;
    }
    case "drag":
      return control?.text ? `Drag to ${nameOf(control)}` : "Drag";
    case "type":
      return `Type ${entersPassword({ action, control }) ? "a password" : quoted(action.text)}${place}`;
    case "key":
      return `Press ${entersPassword({ action, control }) && /^(?:shift\+)?.$/iu.test(action.keys) ? "a key" : action.keys}${place}`;
    case "navigate":
      return `Go to ${action.url}`;
    case "move":
      return "Move the pointer";
    case "scroll":
      return "Scroll";
    case "wait":
      if (script === undefined) return "Wait";
      return control ? `Set ${nameOf(control)} by script` : "Run a script";
    case "done":
      return "Finish";
  }
}
