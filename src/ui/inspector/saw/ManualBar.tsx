import { ArrowDown, ArrowUp, Flag } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import type { Action } from "../../../core/actions.ts";
import { centreOf } from "../../../core/geometry.ts";
import type { ScreenEvidence } from "../../../core/gui/evidence.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { Input, Select } from "../../kit/Field.tsx";
import { toastError } from "../../kit/Toasts.tsx";

const SCROLLED_SHARE = 0.7;

interface Verb {
  name: string;
  hint: string;
  suggestions?(screen: ScreenEvidence): string[];
  action(text: string, screen: ScreenEvidence): Action;
}

/** Clicking by name is what makes a manual run possible without a pointer. */
function clickOnText(text: string, { lines }: ScreenEvidence): Action {
  const wanted = text.trim().toLowerCase();
  const pieces = [...lines, ...lines.flatMap((line) => line.words ?? [])];
  const box = pieces.find((piece) => piece.box && piece.text.toLowerCase() === wanted)?.box;
  if (!box) throw new Error(`Nothing on this screen reads “${text}”. Choose a suggestion, or click on the screenshot.`);
  return { type: "click", ...centreOf(box) };
}

const TYPE: Verb = { name: "Type", hint: "Text to type", action: (text) => ({ type: "type", text }) };
const VERBS: Verb[] = [
  TYPE,
  {
    name: "Press",
    hint: "Enter, Tab, Control+s…",
    suggestions: () => ["Enter", "Tab", "Escape", "Backspace"],
    action: (keys) => ({ type: "key", keys }),
  },
  {
    name: "Click",
    hint: "The label of a control",
    suggestions: ({ lines }) => lines.filter((line) => line.box).map((line) => line.text),
    action: clickOnText,
  },
  { name: "Go to", hint: "https://…", action: (url) => ({ type: "navigate", url }) },
];

/** `onAct` is absent while it is not the person's turn. */
export function ManualBar({ screen, onAct }: { screen: ScreenEvidence; onAct?(action: Action): void }) {
  const [verb, setVerb] = useState(TYPE);
  const [text, setText] = useState("");
  const listId = useId();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!onAct) return;
    try {
      onAct(verb.action(text, screen));
      setText("");
    } catch (error) {
      toastError(error);
    }
  }

  const scroll = (direction: 1 | -1) => () => {
    const dy = Math.round(direction * screen.height * SCROLLED_SHARE);
    onAct?.({ type: "scroll", ...centreOf([0, 0, screen.width, screen.height]), dx: 0, dy });
  };

  return (
    <form aria-label="Act by hand" onSubmit={submit} className="flex shrink-0 gap-1.5 border-t p-2">
      <Select
        aria-label="Kind of action"
        value={verb.name}
        onChange={({ target }) => setVerb(VERBS[target.selectedIndex] ?? TYPE)}
      >
        {VERBS.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <Input
        aria-label={verb.hint}
        placeholder={verb.hint}
        list={listId}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="flex-1"
      />
      <datalist id={listId}>
        {[...new Set(verb.suggestions?.(screen))].map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <Button type="submit" variant="primary" disabled={!onAct || text === ""}>
        Propose
      </Button>
      <IconButton icon={ArrowUp} label="Scroll up" disabled={!onAct} onClick={scroll(-1)} />
      <IconButton icon={ArrowDown} label="Scroll down" disabled={!onAct} onClick={scroll(1)} />
      <Button icon={Flag} disabled={!onAct} onClick={() => onAct?.({ type: "done" })}>
        Done
      </Button>
    </form>
  );
}
