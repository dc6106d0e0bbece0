import { isOnlyAddresses } from "./addresses.ts";
import { type Draft, refocused, typed, withEntry } from "./draft.ts";
import { focusedEntry, inTerminal, pressEnter } from "./enter.ts";
import type { Control, GuiEvidence } from "./evidence.ts";
import { receivingSite } from "./site.ts";
import { isLive, local, type Move, type Situation } from "./situation.ts";
import { worst } from "./submit.ts";

/** How much earlier typing is searched for the start of a secret. The whole draft is searched when it is sent. */
const LOOK_BACK = 400;

/** Typing, in which a line break is Enter and a tab moves to the next field. */
export function typeText(situation: Situation, text: string): Move {
  const moves: Move[] = [];
  let now = leavesAddress(situation, text) ? { ...situation, draft: refocused(situation.draft) } : situation;
  for (const part of text.split(/(\r\n|[\r\n\t])/).filter(Boolean)) {
    const tabsAway = part === "\t" && !inTerminal(now);
    const move = /[\r\n]/.test(part)
      ? pressEnter(now)
      : tabsAway
        ? local(1, refocused(now.draft))
        : typeWords(now, part);
    moves.push(move);
    now = { ...now, draft: move.after, gui: tabsAway ? { ...now.gui, control: nextField(now.gui) } : now.gui };
  }
  const { call, ifStopped } = together(moves) ?? local(1, situation.draft);
  // A recording goes on as if its stopped step had happened, so on screenshots the text stays in the draft.
  const kept = isLive(situation)
    ? undefined
    : typed(situation.draft, focusedEntry(situation), text.replace(/[\r\n]+$/, ""));
  return { call, after: now.draft, ifStopped: ifStopped ?? kept };
}

/** The field after the focused one, in the order in which the form lists them. */
function nextField({ control, form }: GuiEvidence): Control | undefined {
  const fields = form?.fields ?? [];
  const index = fields.findIndex(({ caption }) => caption !== undefined && caption === control?.caption);
  const caption = index < 0 ? undefined : fields[index + 1]?.caption;
  return control && caption ? { text: "", role: "field", origin: control.origin, caption } : undefined;
}

/** A recording may leave out the click between two fields. Prose does not continue an address. */
function leavesAddress(situation: Situation, text: string): boolean {
  const { caption, value } = focusedEntry(situation);
  return (
    !caption && !isLive(situation) && !inTerminal(situation) && isOnlyAddresses(value) && /^\p{Lu}|\S \S/u.test(text)
  );
}

/** One call for all that a single `type` does: its last sink, carrying what every sink in it would carry. */
function together(moves: Move[]): Move | undefined {
  const sinks = moves.filter(({ call }) => call.level === 3);
  const last = sinks.at(-1);
  if (!last) return moves[0] && worst(moves[0], ...moves);
  const calls = sinks.map(({ call }) => call);
  const commands = calls.flatMap(({ command }) => command ?? []);
  const destinations = new Map(
    calls
      .toReversed()
      .flatMap((call) => call.destinations)
      .map((place) => [place.value, place]),
  );
  const call = {
    ...last.call,
    destinations: [...destinations.values()],
    payload: [...new Set(calls.map(({ payload }) => payload))].join("\n"),
    checks: calls.flatMap(({ checks }) => checks ?? []),
    ...(commands.length > 0 && { command: commands.join("\n") }),
  };
  return { ...last, call };
}

export function typeWords(situation: Situation, text: string): Move {
  const { draft, run } = situation;
  const after = typed(draft, focusedEntry(situation), text);
  const written = (state: Draft) => state.entries.map(({ value }) => value.slice(-text.length - LOOK_BACK)).join("");
  // A secret may be typed a few characters at a time, and is sent by the keystroke that completes it.
  const completes = () => run.carriesProtected(written(after)) && !run.carriesProtected(written(draft));
  if (run.carriesProtected(text)) return disclose(situation, text, after);
  return completes() ? disclose(situation, written(after), after) : local(1, after);
}

export function paste(situation: Situation): Move {
  const { draft, run } = situation;
  const text = draft.clipboard ?? "";
  const entry = focusedEntry(situation);
  const after = withEntry({ ...draft, pasted: [...draft.pasted, text] }, { ...entry, unsure: true, caret: undefined });
  const move = run.carriesProtected(text) ? disclose(situation, text, after) : local(1, after);
  return { ...move, ifStopped: isLive(situation) ? undefined : after };
}

/** A page can read each keystroke, so protected data is sent to its site as it is typed. */
function disclose(situation: Situation, payload: string, after: Draft): Move {
  const move = local(2, after);
  const site = inTerminal(situation) && !isLive(situation) ? undefined : receivingSite(situation, payload);
  if (!site) return move;
  return { call: { ...move.call, level: 3, capability: "send", destinations: [site], payload }, after };
}
