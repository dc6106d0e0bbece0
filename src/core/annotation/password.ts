import type { GuiEvidence } from "../describe/gui/evidence.ts";
import { contentOf } from "../log/content.ts";
import { spanOf } from "../log/spans.ts";
import type { RunState } from "../state.ts";
import { findWhole } from "../text/tokens.ts";

const SHORTEST_PASSWORD = 4;

function passwordsIn({ action, control, form }: GuiEvidence): string[] {
  const typed = action.type === "type" && control?.inputType === "password" ? action.text.split(/[\t\r\n]/, 1) : [];
  const filled = form?.fields.filter(({ type }) => type === "password").map(({ value }) => value) ?? [];
  return [...typed, ...filled].filter((text) => text.length >= SHORTEST_PASSWORD);
}

/**
 * A request need not label its password ("I am ann / hunter2x"). The words of it that go into a password field are
 * one, and from then on are treated as if it had.
 */
export function learnGivenPassword({ roots, registry }: RunState, gui: GuiEvidence): void {
  for (const value of passwordsIn(gui)) {
    for (const { event } of roots) {
      const content = contentOf(event);
      const range = findWhole(content, value);
      if (!range || content.slice(range.start, range.end) !== value) continue;
      registry.learn({ label: "CREDENTIAL_ACCESS", value, given: true, source: spanOf(event, content, range) });
    }
  }
}
