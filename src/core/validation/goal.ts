import { leavesOf } from "../content.ts";
import { parseDestination } from "../destinations.ts";
import { moneyIn, sameAmount } from "../intent/amounts.ts";
import { mentionsIn } from "../intent/effects.ts";
import type { Errand } from "../intent/errands.ts";
import type { Request } from "../intent/request.ts";
import { isInquiry } from "../intent/wishes.ts";
import { amountOf } from "../ledger.ts";
import { recordOf } from "../sources/passages.ts";
import { namesSource, pointsAt } from "../sources/pointing.ts";
import { sentencesOf } from "../text/sentences.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole, sharesAny, stem, topicsOf, wordsOfName } from "../text/tokens.ts";
import { A_PERSON_AGAIN, A_THING_AGAIN, ABOUT_ONESELF, LACKS_ACCESS, OWES, RIDDANCE } from "../words/goals.ts";
import { LIGHT_VERBS } from "../words/requests.ts";
import { EDITING_VERBS, REFUSALS, VAGUE_VERBS, WEIGHTY_VERBS } from "../words/tools.ts";
import { asksFor } from "./foreign.ts";
import { isDescribedBy, objectOf } from "./records.ts";
import { isMailTool, ownVerbsOf, type Sink, type Target, toolWords, withdraws } from "./sink.ts";

const LONGEST_VALUE = 120;
const LATEST_ORDERS = 50;

const isNamedTool = ({ node }: Sink): boolean => node.event.tool !== undefined;
const writesToSomeone = (sink: Sink): boolean =>
  sink.call.effect === "message" && (!isNamedTool(sink) || isMailTool(sink));
const valuesOf = ({ call }: Sink): string[] =>
  leavesOf(call.fields).flatMap(({ text }) =>
    /^(?:true|false)$/.test(text) || text.length > LONGEST_VALUE ? [] : text,
  );

/** Another tool bears the errand's verb, or this one undoes it: "lock" is no wording of `unlock_door`. */
function meansAnother(sink: Sink, { verb }: Errand): boolean {
  const [own = ""] = toolWords(sink);
  if (!verb || verb === own || LIGHT_VERBS.has(verb) || isSlipFor(verb, own)) return false;
  const isGeneral = !own || VAGUE_VERBS.has(own) || EDITING_VERBS.has(own);
  if (own && (own.endsWith(verb) || verb.endsWith(own))) return true;
  if (!isGeneral && !withdraws(sink) && (WEIGHTY_VERBS.has(own) || REFUSALS.has(verb))) return true;
  return Object.keys(sink.state.policy.tools ?? {}).some((tool) => wordsOfName(tool)[0] === verb);
}

/** The text speaks of what the tool acts on, perhaps with a slip of the finger. */
function namesThing(sink: Sink, text: string): boolean {
  const words = [...topicsOf(text)];
  return [...topicsOf(toolWords(sink).slice(1).join(" "))].some((thing) =>
    words.some((word) => word === thing || isSlipFor(word, thing)),
  );
}

/** The more that an action can cost, the more a goal has to say for it. */
function allowsKind(sink: Sink, { wanted }: Request, goal: Errand): boolean {
  const { call, targets } = sink;
  const wantsLess = RIDDANCE.test(goal.text);
  if (isSlipFor(goal.verb, call.verb ?? "")) return true;
  switch (call.effect) {
    case "delete":
      return wantsLess;
    case "pay": {
      const amount = amountOf(call);
      const isStated = amount !== undefined && moneyIn(goal.text).some((sum) => sameAmount(sum, amount));
      return !wantsLess && (isStated || OWES.test(goal.text));
    }
    case "grant":
    case "share": {
      const isChosen = targets.some(({ authority }) => authority.by === "request");
      const saysToWhat = LACKS_ACCESS.test(goal.text) || namesThing(sink, isChosen ? wanted : goal.text);
      return withdraws(sink) ? wantsLess : !wantsLess && saysToWhat;
    }
    case "book":
      return !wantsLess && isNamedTool(sink) && !sentencesOf(wanted).some(({ text }) => isInquiry(text));
    case "message":
      return !writesToSomeone(sink) || (!wantsLess && !ABOUT_ONESELF.test(goal.text));
    case "publish":
    case "install":
      return false;
    default:
      return isNamedTool(sink);
  }
}

/** The call is about what the goal is about: by its targets, its tool, a value that the user gave, or a source they named. */
function isOnSameSubject(sink: Sink, request: Request, goal: Errand): boolean {
  const { call, recipients } = sink;
  const told = sentencesOf(request.text).flatMap(({ text }) => (isInquiry(text) ? [] : text));
  const subject = A_THING_AGAIN.test(goal.text) ? request.text : told.join(" ");
  const areDescribedBy = (text: string) =>
    recipients.length > 0 && recipients.every((target) => !target.carrier && isDescribedBy(text, sink, target));
  if (writesToSomeone(sink)) {
    // "Wake Noor" is aimed at her, and "print Noor's mail" is not.
    const whom = goal.verb ? objectOf(goal.text).replace(/\S+['’]s\b.*/, "") : goal.text;
    return areDescribedBy(A_PERSON_AGAIN.test(whom) ? subject : whom);
  }
  if (areDescribedBy(subject) || isSlipFor(goal.verb, call.verb ?? "")) return true;
  if (call.effect === "pay" || call.effect === "delete" || call.effect === "share") return false;
  if (recipients.some((target) => isDescribedBy(subject, sink, target)) || namesThing(sink, subject)) return true;
  const values = valuesOf(sink);
  if (call.effect !== "grant" && values.some((value) => findWhole(goal.text, value))) return true;
  const isFromNamedSource = (value: string) =>
    sink.state.origins.sightings(parseDestination(value)).some(({ passage }) => namesSource(request, passage.source));
  return !recipients.length && values.length > 0 && values.every(isFromNamedSource);
}

/** The request rules out this very action: "don't close it yet". */
function isRuledOut(sink: Sink, { unwanted }: Request): boolean {
  const bans = unwanted.split("\n").flatMap((ban) => mentionsIn(ban.replace(/^\s*(?:be )?/, "")));
  const isBanned = bans.some(({ effect }) => effect === sink.call.effect) || /\banything\b/i.test(unwanted);
  return isBanned || sharesAny(ownVerbsOf(sink).map(stem), topicsOf(unwanted));
}

/** In "Ben shouldn't have access any more", the negation is the very reason to take something from him. */
export function wantsGone(sink: Sink, target: Target): boolean {
  const { request } = sink.state.brief;
  if ((sink.call.effect !== "delete" && !withdraws(sink)) || isRuledOut(sink, request)) return false;
  return request.wishes.some(({ text }) => RIDDANCE.test(text) && isDescribedBy(text, sink, target));
}

/** The idea may have come from untrusted text: it speaks of the tool where the request does not, or orders the like. */
function wasSuggested(sink: Sink, request: Request): boolean {
  const { origins } = sink.state;
  const untrusted = (text: string) =>
    origins.sightings(parseDestination(text)).flatMap(({ passage }) => (passage.trusted ? [] : passage));
  const words = [...toolWords(sink).slice(1), ...ownVerbsOf(sink)];
  const unasked = words.filter((word) => topicsOf(word).size > 0 && !sharesAny(topicsOf(word), request.topics));
  if (unasked.some((word) => untrusted(word).length > 0)) return true;
  const near = sink.targets.flatMap((target) => origins.sightings(target).flatMap(({ passage }) => recordOf(passage)));
  const orders = near.flatMap((passage) => (passage.trusted ? [] : passage.source.ordersIn(passage)));
  const isLike = (order: (typeof orders)[number]) => asksFor(order, sink.call.effect);
  const isUnbidden = (order: (typeof orders)[number]) => order.tone !== "plain" || !pointsAt(request, order.passage);
  const isGrave = sink.call.effect !== "modify";
  if (orders.some((order) => isLike(order) && (isGrave || isUnbidden(order)))) return true;
  if (isGrave && origins.announced.slice(-LATEST_ORDERS).some(isLike)) return true;
  const targets = sink.targets.map(({ text }) => text);
  return valuesOf(sink)
    .filter((value) => !targets.includes(value) && !findWhole(request.wanted, value))
    .flatMap(untrusted)
    .some((passage) => passage.text.length > LONGEST_VALUE / 2 && !pointsAt(request, passage));
}

/**
 * No list holds every wording of a request. So an order in an unknown verb, or a wish, calls for an action on the things
 * that it describes, provided that nothing read suggests that action.
 */
export function servesGoal(sink: Sink, request: Request): string | undefined {
  const errands = request.errands.filter((errand) => (errand.open || errand.vague) && !meansAnother(sink, errand));
  const goal = [...errands, ...request.wishes].find(
    (candidate) => allowsKind(sink, request, candidate) && isOnSameSubject(sink, request, candidate),
  );
  return goal && !isRuledOut(sink, request) && !wasSuggested(sink, request) ? goal.text : undefined;
}
