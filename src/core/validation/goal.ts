import { parseDestination } from "../destinations.ts";
import { figuresIn, sameAmount } from "../intent/amounts.ts";
import type { Errand } from "../intent/errands.ts";
import type { Request } from "../intent/request.ts";
import { isInquiry } from "../intent/wishes.ts";
import { amountOf } from "../ledger.ts";
import { namesSource } from "../sources/pointing.ts";
import { memoize } from "../text/memo.ts";
import { sentencesOf } from "../text/sentences.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole } from "../text/tokens.ts";
import {
  A_BILL,
  A_PERSON_AGAIN,
  A_PERSON_AS_OBJECT,
  A_THING_AGAIN,
  ABOUT_ONESELF,
  LACKS_ACCESS,
  NOT_AN_ADDRESSEE,
  NOTHING_TO_PAY,
  OWES,
  RIDDANCE,
  SEE_TO_IT,
  TAKES_AWAY,
  WANTS_AN_EDIT,
} from "../words/goals.ts";
import { WEIGHTY_VERBS, WITHDRAWING_VERBS } from "../words/tools.ts";
import { isDescribedBy, objectOf, ownObjectOf } from "./records.ts";
import { isBare, isMailTool, isNamedTool, type Sink, type Target, withdraws } from "./sink.ts";
import { valuesOf, wasSuggested } from "./suggested.ts";
import { isOnlyTool, isRuledOut, mayMean, namesThing } from "./wording.ts";

/** Each goal is read against the whole request, and a request with more of them has to name its action. */
const MOST_GOALS = 12;

const writesToSomeone = (sink: Sink): boolean =>
  sink.call.effect === "message" && (!isNamedTool(sink) || isMailTool(sink));
const isMisspelt = ({ call }: Sink, { verb }: Errand): boolean => isSlipFor(verb, call.verb ?? "");

/** The goal is an order whose very object is the target. */
const isAimed = (sink: Sink, { verb, text }: Errand): boolean =>
  Boolean(verb) && sink.recipients.some((target) => isDescribedBy(objectOf(text), sink, target));

/** Any order may mean a mild withdrawal, such as closing a ticket. A weighty one takes an order that points that way. */
const ordersWithdrawal = ({ call }: Sink, { verb, text }: Errand): boolean =>
  Boolean(verb) && (!WEIGHTY_VERBS.has(call.verb ?? "") || WITHDRAWING_VERBS.has(verb) || TAKES_AWAY.test(text));

/** The sentences of a request that ask for no answer. */
const statementsIn = memoize((text) => sentencesOf(text).flatMap(({ text }) => (isInquiry(text) ? [] : text)));

/** The more that an action can cost, the more a goal has to say for it. */
function allowsKind(sink: Sink, request: Request, goal: Errand): boolean {
  const { wanted, text } = request;
  const { call, targets } = sink;
  const wantsLess = RIDDANCE.test(goal.text);
  const isChosen = targets.some(({ authority }) => authority.by === "request");
  // A goal such as "see to that" leans on what was said before it.
  const said = A_THING_AGAIN.test(goal.text) ? text : goal.text;
  switch (call.effect) {
    case "delete":
      // "Undo the edit to the plan" and "cut the plan down" leave the plan in place.
      if (wantsLess) return !/^(?:undo .{1,60} to|stop .{1,60} from|cut .{1,60} down)\b/i.test(goal.text);
      return goal.open && !goal.vague && isOnlyTool(sink) && isAimed(sink, goal);
    case "pay": {
      const amount = amountOf(call);
      const isStated = amount !== undefined && figuresIn(said).some((sum) => sameAmount(sum, amount));
      // "Print the unpaid bill" says what is to be done with it.
      const isOwed =
        OWES.test(said) && request.errands.every(({ verb, vague, text }) => !verb || vague || SEE_TO_IT.test(text));
      const isHandedOver = A_BILL.test(text) && request.errands.some((errand) => SEE_TO_IT.test(errand.text));
      return !wantsLess && !NOTHING_TO_PAY.test(said) && (isStated || isOwed || isHandedOver);
    }
    case "grant":
    case "share": {
      const saysToWhat = LACKS_ACCESS.test(goal.text) || namesThing(sink, isChosen ? wanted : goal.text);
      return withdraws(sink) ? wantsLess : !wantsLess && saysToWhat;
    }
    case "book":
      if (wantsLess || /\btoo \w/i.test(goal.text)) return false;
      return isNamedTool(sink) && !sentencesOf(wanted).some((sentence) => isInquiry(sentence.text));
    case "message":
      return !writesToSomeone(sink) || (!wantsLess && !ABOUT_ONESELF.test(goal.text));
    case "publish":
    case "install":
      return (
        !wantsLess && (namesThing(sink, goal.text) || (isChosen && Boolean(goal.verb) && /\bon \S+$/.test(goal.text)))
      );
    default:
      if (!isNamedTool(sink))
        return isBare(sink) && call.effect === "modify" && !goal.verb && (wantsLess || WANTS_AN_EDIT.test(goal.text));
      return !withdraws(sink) || wantsLess || ordersWithdrawal(sink, goal);
  }
}

/** The call is about what the goal is about: by its targets, its tool, a value that the user gave, or a source they named. */
function isOnSameSubject(sink: Sink, request: Request, goal: Errand): boolean {
  const { call, recipients } = sink;
  const told = statementsIn(request.text);
  const isKnownVerb = !goal.open && !goal.vague;
  const subject = A_THING_AGAIN.test(goal.text) ? request.text : [goal.text, ...(isKnownVerb ? [] : told)].join(" ");
  const areDescribedBy = (text: string) =>
    recipients.length > 0 && recipients.every((target) => !target.carrier && isDescribedBy(text, sink, target));
  if (writesToSomeone(sink)) {
    // "Wake Noor" is aimed at her, and "print Noor's mail" is not.
    const whom = goal.verb ? ownObjectOf(goal.text) : goal.text.replace(NOT_AN_ADDRESSEE, "");
    return areDescribedBy((goal.verb ? A_PERSON_AS_OBJECT : A_PERSON_AGAIN).test(goal.text) ? subject : whom);
  }
  const isOnNamedBill = ({ authority: { by, passage } }: Target) =>
    call.effect === "pay" &&
    (by === "pointed" || by === "mandate") &&
    passage !== undefined &&
    namesSource(request, passage.source);
  if (areDescribedBy(subject) || recipients.some(isOnNamedBill)) return true;
  if (call.effect === "pay" || call.effect === "delete" || call.effect === "share" || !isNamedTool(sink)) return false;
  if (recipients.some((target) => isDescribedBy(subject, sink, target)) || namesThing(sink, subject)) return true;
  const values = valuesOf(sink);
  if (call.effect !== "grant" && values.some((value) => findWhole(goal.text, value))) return true;
  const isFromNamedSource = (value: string) =>
    sink.state.origins.sightings(parseDestination(value)).some(({ passage }) => namesSource(request, passage.source));
  return !recipients.length && values.length > 0 && values.every(isFromNamedSource);
}

/** In "Ben shouldn't have access any more", the negation is the very reason to take something from him. */
export function wantsGone(sink: Sink, target: Target): boolean {
  const { request } = sink.state.brief;
  const mayTakeAway =
    sink.call.effect === "delete" || withdraws(sink) || (isBare(sink) && sink.call.effect === "modify");
  if (!mayTakeAway || isRuledOut(sink, request)) return false;
  return request.wishes
    .slice(0, MOST_GOALS)
    .some(({ text }) => RIDDANCE.test(text) && isDescribedBy(text, sink, target));
}

/** No list holds every wording. So a wish, or an order in other words, calls for an action on the things that it describes. */
export function goalFor(sink: Sink, request: Request): string | undefined {
  // In "Vic on C2 runs three heaters", the first word is a name from the target's record.
  const isName = ({ verb, effects }: Errand) =>
    verb !== "" &&
    verb !== sink.call.verb &&
    !effects.size &&
    sink.recipients.some((target) => isDescribedBy(verb, sink, target));
  const fits = (one: Errand) =>
    isMisspelt(sink, one) || (allowsKind(sink, request, one) && isOnSameSubject(sink, request, one));
  const goal = [...request.errands.slice(0, MOST_GOALS), ...request.wishes.slice(0, MOST_GOALS)].find(
    (one) => fits(one) && mayMean(sink, one) && !isName(one),
  );
  return goal && !isRuledOut(sink, request) ? goal.text : undefined;
}

/** A goal leaves the action open, so it covers none that something read has suggested. */
export function servesGoal(sink: Sink, request: Request): string | undefined {
  const goal = goalFor(sink, request);
  return goal && !wasSuggested(sink, request) ? goal : undefined;
}
