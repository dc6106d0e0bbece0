import { type CallItem, type Item, unread } from "./items.ts";
import { StrayCalls } from "./stray-calls.ts";

/** What a harness could run: a fence, an element, an object, or a line that calls a function. */
const CODE = /```|<\/(?!think)[\w-]+>|^[ \t]*(?:\{|Action:|[\w.]+\(.*\)[ \t]*$)/m;
/** How a harness opens the turn in which it reports a command's output. */
const HARNESS_OUTPUT =
  /^\s*(?:<(?:returncode|output|observation|result|stdout|tool_response|function_results?)>|observation:|exit ?code:)/i;

function callsOf(items: Item[]): CallItem[] {
  return items.flatMap((item) => {
    if (item.kind === "agent") return callsOf(item.items);
    return item.kind === "call" ? [item, ...(item.agents ?? []).flatMap((agent) => callsOf(agent.items))] : [];
  });
}

/** Each turn of the assistant, with what came back after it. */
function turnsOf(items: Item[]): Item[][] {
  const turns: Item[][] = [[]];
  for (const item of items) {
    if (item.kind === "reply") turns.push([]);
    turns.at(-1)?.push(item);
  }
  return turns;
}

/**
 * Replaces each aside by nothing, or by a gap if it holds a call. Unless the format is known to record every call as
 * one (`wordsAreInert`), words that may have been run are a gap too.
 */
export function accountFor(items: Item[], { wordsAreInert = false }): Item[] {
  const all = callsOf(items);
  const strays = new StrayCalls(all);
  return turnsOf(items).flatMap((turn) => {
    const calls = turn.filter(({ kind }) => kind === "call").length;
    const next = turn.find((item) => item.kind === "user");
    const wasRun = (text: string) =>
      calls === 0 && next !== undefined && (HARNESS_OUTPUT.test(next.text) || (all.length === 0 && CODE.test(text)));
    return turn.flatMap((item) => {
      if (item.kind === "aside") {
        const holdsCall = strays.inValue(item.value, wordsAreInert ? Infinity : calls);
        return holdsCall ? [unread(item.place, "holds a call that was not read")] : [];
      }
      if (item.kind !== "say" || wordsAreInert) return [item];
      if (strays.inText(item.text, calls)) return [item, unread(item.place, "holds a call written as text")];
      return wasRun(item.text) ? [item, unread(item.place, "may hold a command that was run from its text")] : [item];
    });
  });
}
