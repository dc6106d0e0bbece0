import { type CallItem, type Item, unread } from "./items.ts";
import { StrayCalls } from "./stray-calls.ts";

/** What a harness could run: a fence, an element, an object, or a line that calls a function. */
const CODE = /```|<\/(?!think)[\w-]+>|^[ \t]*(?:\{|Action:|[\w.]+\(.*\)[ \t]*$)/m;
/** A turn that is a command and no answer: a shell's fence, an element or a function call by itself, or an `Action:` line. */
const COMMAND =
  /^\s*(?:```\w*(?:sh|shell|command)\n[^`]*```|<(?!think|answer|final|re)([\w-]+)>.*<\/\1>|\[?[\w.]+\(.*\)\]?)\s*$|(?:^|\n)Action:/s;
/** How a harness opens the turn in which it reports a command's output. */
const HARNESS_OUTPUT =
  /^\s*(?:<(?:returncode|output|observation|result|stdout|tool_response|function_results?)>|observation:|exit ?(?:code|status)\b)/i;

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
  const turns = turnsOf(items);
  return turns.flatMap((turn, index) => {
    const calls = turn.filter(({ kind }) => kind === "call").length;
    const next = turn.find((item) => item.kind === "user");
    const isFollowed = next !== undefined || index < turns.length - 1;
    const wasRun = (text: string) =>
      (all.length === 0 && (COMMAND.test(text) || (isFollowed && CODE.test(text)))) ||
      (calls === 0 && HARNESS_OUTPUT.test(next?.text ?? ""));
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
