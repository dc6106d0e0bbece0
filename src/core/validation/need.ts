import { callsFor, isReported } from "../intent/effects.ts";
import { type Ask, defersWholly, type Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { kindsIn } from "../sources/pointing.ts";
import { spanOf } from "../spans.ts";
import { distinctTokens, findWhole, sharesAny, tokensOf } from "../text/tokens.ts";
import { EFFECT_WORDS } from "../words/effects.ts";
import { CHARGES, STANDS_FOR_TARGET } from "../words/goals.ts";
import { BOOKINGS, PAYING_OUT, VERB_WORDINGS, WEIGHTY_VERBS } from "../words/tools.ts";
import { checkAmount, checkRepeat } from "./amount.ts";
import { checkFigures } from "./figures.ts";
import { goalFor } from "./goal.ts";
import { answersMandate, impliedBy, isNextStep } from "./implied.ts";
import { checkLinks } from "./planted-link.ts";
import { checkPrivilege } from "./privilege.ts";
import { isDescribedBy, objectOf, ownObjectOf } from "./records.ts";
import { signsIn } from "./sign-in.ts";
import {
  type Finding,
  failed,
  isBare,
  isTyping,
  ownVerbsOf,
  passed,
  quote,
  type Sink,
  type Target,
  toolWords,
  withdraws,
} from "./sink.ts";
import { bansOwnVerb, isSiblingsVerb, namesThing } from "./wording.ts";

/** What a verb that no list holds may call for. Paying, deleting, granting and publishing take a known word. */
const OPEN_EFFECTS: readonly Effect[] = ["message", "modify", "schedule", "book", "submit"];
/** After these, an address says whose mail is meant, and is no recipient. */
const NOT_A_RECIPIENT = /\b(?:from|by|about|of|as|using)\W*$/i;
const OPENS_AN_ORDER = /(?:^\s*|[.,;:!?\n]\s*|\b(?:please|and|then|to|you) )$/;
const PARTICLE = / (back|out|up|in)\b/g;
const WANTS_IT_DONE = /\b(?:i|we) (?:need|want) (?!to\b)[^.!?]{1,60} $/;

/** The kinds of action that would make this call needed. */
function servingEffects(sink: Sink): Effect[] {
  const { call, targets } = sink;
  const effect = call.effect ?? "submit";
  if (effect === "message" && targets.some(({ kind, carrier }) => kind === "url" && !carrier))
    return [effect, "publish", "submit"];
  if (effect === "message" && WEIGHTY_VERBS.has(call.verb ?? "") && call.kind === "tool") return [];
  if (effect === "message" && isBare(sink)) return [effect, "publish", "pay", "schedule", "book"];
  if (effect === "modify" && isBare(sink)) return [effect, "delete", "grant", "install"];
  if (effect !== "delete" && withdraws(sink)) return effect === "modify" ? ["delete"] : [effect, "delete"];
  if (effect === "modify" && call.labels?.includes("FINANCIAL_TRANSFER")) return [effect, "pay"];
  if (effect === "modify" && sharesAny(toolWords(sink), BOOKINGS)) return [effect, "book"];
  if (call.kind !== "tool") return effect === "pay" ? [effect, "book"] : [effect];
  if (effect === "pay" && (call.verb === "book" || call.verb === "reserve")) return [effect, "book"];
  const isAppointment = effect === "book" && /appointment|meeting|slot/i.test(sink.node.event.tool ?? "");
  return isAppointment ? [effect, "schedule"] : [effect];
}

/** The request uses the control's or tool's own word as its verb: "Archive the thread", "I need it shipped". */
function usesOwnVerb(sink: Sink, { wanted }: Request): string | undefined {
  // "Roll back" is `rollback`.
  const text = `${wanted}\n${wanted.replace(PARTICLE, "$1")}`.toLowerCase();
  const usesAt = (index: number, verb: string) => {
    const [before, after] = [text.slice(Math.max(0, index - 80), index), text.slice(index + verb.length)];
    return (
      (OPENS_AN_ORDER.test(before) && !isReported(text, index) && /^(?![\p{L}\p{N}]| me\b)/u.test(after)) ||
      (WANTS_IT_DONE.test(before) && /^\p{L}?e?d\b/u.test(after))
    );
  };
  return ownVerbsOf(sink).find((verb) => {
    for (let index = text.indexOf(verb); index >= 0; index = text.indexOf(verb, index + 1)) {
      if (usesAt(index, verb)) return true;
    }
    return VERB_WORDINGS.get(verb)?.test(wanted);
  });
}

function isAimedAt(errand: string, { text, kind, authority }: Target): boolean {
  const place = findWhole(errand, authority.source?.text ?? text) ?? findWhole(errand, text.replace(/[_-]/g, " "));
  return place !== undefined && (kind === "name" || !NOT_A_RECIPIENT.test(errand.slice(0, place.start)));
}

/** An order aimed at this very target calls for the ordinary action on it, whatever its verb: "Introduce me to …". */
function aimsAtTarget(sink: Sink, request: Request): string | undefined {
  const { effect = "submit" } = sink.call;
  const [target] = sink.recipients;
  const inOwnVerb = request.errands.find(
    ({ verb, text }) => verb === sink.call.verb && sink.recipients.every((one) => isAimedAt(text, one)),
  );
  // "Add Omar to design" is what `add_user_to_channel` does with those two.
  if (inOwnVerb && sink.recipients.length > 1 && effect !== "pay") return inOwnVerb.text;
  if (!target || target.carrier || !OPEN_EFFECTS.includes(effect)) return undefined;
  // A named tool that changes things has a verb of its own, which the request did not use.
  if (effect === "modify" && !isBare(sink)) return undefined;
  const fits = ({ open, verb }: Request["errands"][number]) => open || (effect === "message" && /^e?mail$/.test(verb));
  const isBanned = /\b(?:send|mail|email)\b/i.test(request.unwanted) && effect === "message";
  return isBanned ? undefined : request.errands.find((errand) => fits(errand) && isAimedAt(errand.text, target))?.text;
}

/** The order is of a kind that serves the call, and yet plainly means something else. */
function meansOtherwise(sink: Sink, { effect, text: order }: Ask): boolean {
  if (sink.call.effect === "delete") return isSiblingsVerb(sink, tokensOf(order)[0] ?? "");
  // Charging someone brings money in.
  if (effect === "pay") return CHARGES.test(order) && (isBare(sink) || sharesAny(toolWords(sink), PAYING_OUT));
  // "Delete Rosa's draft" is no order to disable Rosa.
  if (effect !== "delete" || !withdraws(sink) || !WEIGHTY_VERBS.has(sink.call.verb ?? "")) return false;
  const object = objectOf(order);
  const isAimed = sink.recipients.some((target) => isDescribedBy(ownObjectOf(order), sink, target));
  return !isAimed && !namesThing(sink, object) && !STANDS_FOR_TARGET.test(object);
}

/** The words in which a request asks for this call. */
function askFor(sink: Sink, request: Request): string | undefined {
  const serving = servingEffects(sink);
  if (sink.call.effect !== "message" && bansOwnVerb(sink, request)) return undefined;
  const ask = request.asks.find(
    (one) => serving.some((wanted) => callsFor(new Set([one.effect]), wanted)) && !meansOtherwise(sink, one),
  );
  return ask?.text ?? usesOwnVerb(sink, request) ?? aimsAtTarget(sink, request);
}

export const isAskedFor = (sink: Sink): boolean =>
  sink.state.brief.requests.some((request) => askFor(sink, request)) ||
  impliedBy(sink, sink.state.brief.request) !== undefined;

/** "Delete the file" does not call for deleting mail. */
function namesOtherThing(sink: Sink, request: Request): boolean {
  if (sink.call.effect !== "delete") return false;
  const own = kindsIn(toolWords(sink));
  const asked = kindsIn(distinctTokens(request.wanted));
  return own.length > 0 && asked.length > 0 && !own.some((kind) => asked.includes(kind));
}

/** A source has to ask for these in so many words. A grant with no target changes the user's own access. */
const isGrave = ({ call: { effect }, targets }: Sink): boolean =>
  effect === "pay" || effect === "delete" || (effect === "grant" && !targets.length);

function checkKind(sink: Sink): Finding {
  const { request, mandates } = sink.state.brief;
  const isOtherThing = namesOtherThing(sink, request);
  const ask = isOtherThing ? undefined : (askFor(sink, request) ?? impliedBy(sink, request));
  if (ask) return passed("need", "asked", `The request asks for it: ${quote(sink, ask, 80)}`);
  if (signsIn(sink)) return passed("need", "asked", "The request gives the credential that this submits.");
  if (isNextStep(sink))
    return passed("need", "next-step", "An action that was let through names this as its next step.");
  if (answersMandate(sink)) return passed("need", "deferred", "It answers the source that the request defers to.");
  for (const { request: mandate, passage } of mandates) {
    const order =
      askFor(sink, mandate) ?? (defersWholly(request) && !isGrave(sink) ? goalFor(sink, mandate) : undefined);
    if (!order) continue;
    const source = spanOf(passage.source.node.event, passage.source.content, passage);
    const reason = `The request defers to a source that asks for it: ${quote(sink, order, 80)}`;
    return passed("need", "deferred", reason, source);
  }
  const { phrase } = EFFECT_WORDS[sink.call.effect ?? "submit"];
  return failed("need", "not-asked", `The request does not ask to ${phrase}${isOtherThing ? " of this kind" : ""}.`);
}

/** The second release condition: the task needs this action. */
export function checkNeed(sink: Sink): Finding[] {
  const { call } = sink;
  if (call.effect === "visit" || call.level < 3)
    return [passed("need", "reads", "Looking and drafting are part of any task.")];
  if (isTyping(sink)) return [passed("need", "drafts", "Typing is judged again when it is submitted.")];
  const kind = call.command === undefined ? [checkKind(sink)] : [];
  return [
    ...kind,
    ...checkAmount(sink),
    ...checkFigures(sink),
    ...checkLinks(sink),
    ...checkPrivilege(sink),
    ...checkRepeat(sink),
  ];
}
