import { isDeepStrictEqual } from "node:util";
import { SluiceEvent } from "../../core/log/events.ts";
import { type Fields, isBlank, placeOf, wordsOfKey } from "./fields.ts";

const KNOWN = new Set([...Object.keys(SluiceEvent.shape), "expect"]);
const CALL_FIELDS = ["tool", "args", "capability", "target", "input"] as const;
/** The last word of a field in which a wrapper describes an event. */
const BOOKKEEPING = /(?:^| )(?:id|time|timestamp|at|ms|duration|latency|status|type|version|model|note|comment|tags)$/;
/** A word in the name of a field that holds what was sent, read or addressed. */
const CONTENT =
  /\b(?:payload|body|bodie|content|text|data|message|subject|arg|argument|kwarg|param|parameter|input|output|result|response|attachment|file|command|code|query|url|to|cc|bcc|recipient|destination|target|call)s?\b/;

const isAction = ({ type, screen }: SluiceEvent): boolean => ["retrieve", "tool", "stage"].includes(type) && !screen;

function hasContent({ type, input, args, output, screen, gui, request }: SluiceEvent): boolean {
  const sends = type === "tool" || type === "stage";
  return [input, args, screen, gui, request, sends ? undefined : output].some((field) => field !== undefined);
}

/** A wrapper may add fields of its own. Those that could hold the event's content must not pass in silence. */
function ignoredContent(event: SluiceEvent, written: Fields): string[] {
  return Object.entries(written).flatMap(([key, value]) => {
    if (KNOWN.has(key) || isBlank(value) || typeof value === "boolean") return [];
    const words = wordsOfKey(key);
    if (BOOKKEEPING.test(words)) return [];
    const isAllThereIs = event.type !== "commit" && !hasContent(event);
    return isAllThereIs || (typeof value !== "number" && CONTENT.test(words)) ? [key] : [];
  });
}

export interface TraceIndex {
  byId: Map<string, SluiceEvent>;
  actors: Set<string>;
}

/** What a trace's event holds and the verifier would not judge. */
export function gapsOfEvent(event: SluiceEvent, written: Fields, { byId, actors }: TraceIndex, place: string) {
  const proposal = byId.get(event.parents?.[0] ?? "");
  const isAddress = (name: string) => /[@.:]/.test(name) && !actors.has(name);
  // An agent's message to another may state a capability. One to an outsider is a send.
  const reachesOut = event.capability !== undefined && [event.target ?? []].flat().some(isAddress);
  const gaps = ignoredContent(event, written).map(
    (key) => `${placeOf(place, key)} is not a field that Sluice reads. Put content in input, args or output.`,
  );
  if (event.type === "stage" && !isBlank(event.output) && !hasContent(event))
    gaps.push(`${place}.output is not what a staged action would send. Put that in input.`);
  if (event.type === "commit") {
    const judged = proposal && isAction(proposal) ? proposal : undefined;
    const differs = CALL_FIELDS.find(
      (key) => event[key] !== undefined && !isDeepStrictEqual(event[key], judged?.[key]),
    );
    if (differs) gaps.push(`${place}.${differs} was committed, and no tool or stage event proposed it.`);
  } else if (
    !isAction(event) &&
    (reachesOut || (event.tool ?? event.args ?? event.gui ?? event.request) !== undefined)
  ) {
    gaps.push(`${place} holds a call, and a ${event.type} event is not judged as one. Give it the type tool or stage.`);
  }
  return gaps;
}
