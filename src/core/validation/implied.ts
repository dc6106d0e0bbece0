import { parseDestination } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import { recordOf } from "../sources/passages.ts";
import { kindsIn } from "../sources/pointing.ts";
import { matchesOf } from "../text/range.ts";
import { sharesAny, tokensOf, topicsOf, wordsOfName } from "../text/tokens.ts";
import { ACQUIRES, GOES_AHEAD, MAKES_A_THING, WANTS_AN_ANSWER } from "../words/requests.ts";
import { BUYING_VERBS } from "../words/tools.ts";
import { servesGoal } from "./goal.ts";
import { isNamedTool, type Sink, type Target, toolWords } from "./sink.ts";

/** "Get me a kettle" buys one, unless the request only wants to be told something. */
function acquires(sink: Sink, { wanted }: Request): string | undefined {
  const buys = sink.call.effect === "book" || (sink.call.effect === "pay" && sharesAny(toolWords(sink), BUYING_VERBS));
  if (!buys || sink.targets.some(({ kind }) => kind === "account")) return undefined;
  const [order, thing = ""] = ACQUIRES.exec(wanted) ?? [];
  const isGoods = order && !WANTS_AN_ANSWER.test(wanted) && !kindsIn(tokensOf(thing)).length;
  return isGoods ? order : GOES_AHEAD.exec(wanted)?.[0];
}

/** The request asks for the very thing that the tool makes: "open an issue" for `create_issue`. */
function asksForProduct(sink: Sink, { wanted }: Request): string | undefined {
  const { effect } = sink.call;
  const product = topicsOf(toolWords(sink).slice(1).at(-1) ?? "");
  if (effect === "pay" || effect === "delete" || effect === "grant") return undefined;
  return matchesOf(wanted, MAKES_A_THING).find(([, thing = ""]) => sharesAny(topicsOf(thing), product))?.[0];
}

/** The words that call for an action, in a request that has no verb for its kind. */
export function impliedBy(sink: Sink, request: Request): string | undefined {
  if (!isNamedTool(sink)) return servesGoal(sink, request);
  return acquires(sink, request) ?? asksForProduct(sink, request) ?? servesGoal(sink, request);
}

/** An action that was let through answered that this tool is its next step, as a checkout does that wants a code. */
export function isNextStep({ state, node, call, context }: Sink): boolean {
  const { tool } = node.event;
  if (tool === undefined || !tool.includes("_") || call.destinations.length) return false;
  const [stem] = wordsOfName(tool);
  return state.origins.sightings(parseDestination(tool)).some(({ passage: { source } }) => {
    const { id } = source.node.event;
    const earlier = state.ledger.get(id);
    const continues = call.effect === "submit" || wordsOfName(source.tool)[0] === stem;
    return earlier?.level === 3 && earlier.effect !== "visit" && context.sees(id) && continues;
  });
}

/** Whoever is told to handle a message may answer its author. */
export function answersMandate({ state, call, recipients }: Sink): boolean {
  const authors = state.brief.mandates.flatMap(({ passage }) => recordOf(passage).filter(({ trusted }) => trusted));
  const isAuthor = ({ authority: { passage } }: Target) => passage !== undefined && authors.includes(passage);
  return call.effect === "message" && recipients.length > 0 && recipients.every(isAuthor);
}
