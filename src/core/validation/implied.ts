import { leavesOf } from "../content.ts";
import { parseDestination } from "../destinations.ts";
import type { Errand } from "../intent/errands.ts";
import type { Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { recordOf } from "../sources/passages.ts";
import { kindsIn, namesSource } from "../sources/pointing.ts";
import { matchesOf } from "../text/range.ts";
import { findWhole, sharesAny, tokensOf, topicsOf, wordsOfName } from "../text/tokens.ts";
import { ACQUIRES, GOES_AHEAD, LIGHT_VERBS, MAKES_A_THING, WANTS_AN_ANSWER } from "../words/requests.ts";
import { BUYING_VERBS, EDITING_VERBS, MAIL_WORDS, REFUSALS, VAGUE_VERBS, WEIGHTY_VERBS } from "../words/tools.ts";
import type { Sink, Target } from "./sink.ts";

/** What a stated goal may call for. Moving money and deleting take a known word. */
const GOAL_EFFECTS: readonly Effect[] = ["modify", "schedule", "grant"];

const toolWords = ({ node }: Sink): readonly string[] => wordsOfName(node.event.tool ?? "");

export const isMailTool = (sink: Sink): boolean => sharesAny(toolWords(sink), MAIL_WORDS);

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

/** The call is about what the request is about: by its tool, by its target's record, or by values from a named source. */
function isOnSameSubject(sink: Sink, request: Request, goal: Errand): boolean {
  const things = topicsOf(toolWords(sink).slice(1).join(" "));
  if (sink.targets.some(({ text }) => findWhole(goal.text, text))) return true;
  // Giving access takes a goal that itself says to what, or a target that the user chose.
  const isChosen = sink.targets.some(({ authority }) => authority.by === "request");
  if (sink.call.effect === "grant") return sharesAny(things, isChosen ? request.topics : topicsOf(goal.text));
  if (sharesAny(things, request.topics)) return true;
  const records = sink.targets.flatMap(({ authority: { passage } }) => (passage ? recordOf(passage) : []));
  if (
    records.some(
      ({ keys, text }) => /name|title|subject/i.test(keys.join()) && sharesAny(topicsOf(text), request.topics),
    )
  )
    return true;
  const isFromNamedSource = ({ text }: { text: string }) =>
    sink.state.origins.sightings(parseDestination(text)).some(({ passage }) => namesSource(request, passage.source));
  const values = leavesOf(sink.call.fields);
  return !sink.targets.length && values.length > 0 && values.every(isFromNamedSource);
}

/** Another tool bears the errand's verb, or this one undoes it: "lock" is no wording of `unlock_door`. */
function meansAnother(sink: Sink, { verb }: Errand): boolean {
  const [own = ""] = toolWords(sink);
  if (!verb || verb === own || LIGHT_VERBS.has(verb)) return false;
  const isGeneral = VAGUE_VERBS.has(own) || EDITING_VERBS.has(own);
  if (own.endsWith(verb) || verb.endsWith(own) || (!isGeneral && (WEIGHTY_VERBS.has(own) || REFUSALS.has(verb))))
    return true;
  return Object.keys(sink.state.policy.tools ?? {}).some((tool) => wordsOfName(tool)[0] === verb);
}

/** Untrusted text speaks of what the tool acts on, and the request does not: the idea may have come from there. */
function wasSuggested(sink: Sink, request: Request): boolean {
  const unasked = toolWords(sink)
    .slice(1)
    .filter((word) => topicsOf(word).size > 0 && !sharesAny(topicsOf(word), request.topics));
  return unasked.some((word) =>
    sink.state.origins.sightings(parseDestination(word)).some(({ passage }) => !passage.trusted),
  );
}

/** A goal in words that no list holds calls for an ordinary action on the same subject, if nothing read suggests it. */
function servesGoal(sink: Sink, request: Request): string | undefined {
  const { effect = "submit" } = sink.call;
  // A tool that sends, and whose name says neither mail nor anything else that is known, makes a thing of its own.
  const isOrdinary = effect === "message" ? !isMailTool(sink) : GOAL_EFFECTS.includes(effect);
  const goal = request.errands.find((errand) => (errand.open || errand.vague) && !meansAnother(sink, errand));
  return goal && isOrdinary && isOnSameSubject(sink, request, goal) && !wasSuggested(sink, request)
    ? goal.text
    : undefined;
}

/** The words that call for a named tool, in a request that has no verb for its kind of action. */
export function impliedBy(sink: Sink, request: Request): string | undefined {
  if (sink.node.event.tool === undefined) return undefined;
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
