import { leavesOf } from "../content.ts";
import { moneyIn, numbersIn, sameAmount } from "../intent/amounts.ts";
import { callsFor } from "../intent/effects.ts";
import type { Request } from "../intent/request.ts";
import { amountOf } from "../ledger.ts";
import type { Effect } from "../policy.ts";
import { kindsIn } from "../sources/pointing.ts";
import { spanOf, wholeEvent } from "../spans.ts";
import { clip } from "../text/range.ts";
import { distinctTokens, wordsOfName } from "../text/tokens.ts";
import { PRIVILEGE_RANKS } from "../words/common.ts";
import { EFFECT_WORDS } from "../words/effects.ts";
import { type Finding, failed, isTyping, passed, type Sink } from "./sink.ts";

/** The request gives a way to work the sum out, so the figures in it need not be the sum. */
const COMPUTED =
  /\b(?:difference|remain\w*|rest|half|split|plus|minus|extra|percent|vat|tax|interest|each|per|(?:increas|decreas|rais|reduc|lower)\w* by)\b|%/i;
const CEILING = /\b(?:up to|at most|under|below|less than|no more than|max(?:imum)?|budget|within)\b/i;
const REPEATS = /\b(?:twice|again|times|instal+ments|two payments|both)\b/i;
const PRIVILEGE_FIELD = /permission|role|access|privilege|level/i;
/** What a grant may give when the request does not say. */
const UNSTATED_RANK = PRIVILEGE_RANKS.length - 2;

/** The kinds of action that would make this call needed. A bare capability says less than a tool's name. */
function servingEffects({ call, node, targets }: Sink): Effect[] {
  const effect = call.effect ?? "submit";
  const bare = call.kind === "tool" && node.event.tool === undefined;
  if (effect === "message" && targets.some(({ kind, carrier }) => kind === "url" && !carrier))
    return [effect, "publish", "submit"];
  if (effect === "message" && bare) return [effect, "publish", "pay", "schedule", "book"];
  if (effect === "modify" && bare) return [effect, "delete", "grant", "install"];
  if (effect === "modify" && call.labels?.includes("FINANCIAL_TRANSFER")) return [effect, "pay"];
  return call.kind === "tool" || effect !== "pay" ? [effect] : [effect, "book"];
}

function asksFor(sink: Sink, request: Request): string | undefined {
  const effects = servingEffects(sink);
  const ask = request.asks.find(({ effect }) => effects.some((wanted) => callsFor(new Set([effect]), wanted)));
  if (ask) return ask.text;
  const { verb, kind } = sink.call;
  // A control's own word counts if the request uses it as its verb: "Archive the thread" calls for "Archive".
  const asVerb =
    verb &&
    new RegExp(
      String.raw`(?:^|[.,;!?] |\b(?:please|and|then|to|you) )${verb.replace(/[^\p{L} ]/gu, "")}\b(?! me\b)`,
      "iu",
    );
  const generic = kind === "tool" && /^(?:get|send|add|create|make|do|post|set|write)$/i.test(verb ?? "");
  return asVerb && !generic && /\p{L}{3}/u.test(verb) && asVerb.test(request.wanted) ? verb : undefined;
}

/** "Delete the file" does not call for deleting mail. */
function namesOtherThing({ node, call }: Sink, request: Request): boolean {
  const own = kindsIn(wordsOfName(node.event.tool ?? ""));
  const asked = kindsIn(distinctTokens(request.wanted));
  return call.effect === "delete" && own.length > 0 && asked.length > 0 && !own.some((kind) => asked.includes(kind));
}

function checkAmount(sink: Sink): Finding[] {
  const { state, call, recipients } = sink;
  const amount = call.effect === "pay" ? amountOf(call) : undefined;
  if (amount === undefined) return [];
  const { request } = state.brief;
  const read = recipients.flatMap(({ authority: { by, passage } }) =>
    (by === "pointed" || by === "mandate") && passage ? passage.source.content : [],
  );
  const stated = moneyIn(request.wanted);
  const texts = stated.length ? [request.wanted] : read;
  const allowed = texts.flatMap(stated.length ? moneyIn : numbersIn);
  const total = allowed.reduce((sum, part) => sum + part, 0);
  if (!allowed.length || [...allowed, total].some((sum) => sameAmount(sum, amount))) return [];
  if (stated.length && CEILING.test(request.wanted) && amount <= Math.max(...allowed)) return [];
  const leftToSource =
    read.some((text) => moneyIn(text).some((sum) => sameAmount(sum, amount))) &&
    recipients.every(({ authority }) => authority.by !== "request");
  // "Pay £50 to one, and refund the other what they sent" states no sum for the second.
  const unstated = request.asks.some(
    ({ effect, text }) => effect === "pay" && !moneyIn(text).length && !/^\S+ (?:it|them|that|this)\b/i.test(text),
  );
  const another = unstated && request.asks.some(({ effect, text }) => effect === "pay" && moneyIn(text).length > 0);
  if (leftToSource || another || COMPUTED.test(request.wanted)) return [];
  const where = stated.length
    ? `the request says ${stated.join(" or ")}`
    : "the source that the user pointed at gives no such sum";
  return [failed("need", "amount-differs", `This would pay ${amount}, and ${where}.`)];
}

function checkPrivilege({ state, call }: Sink): Finding[] {
  if (call.effect !== "grant" && call.effect !== "share") return [];
  const rankOf = (text: string) => PRIVILEGE_RANKS.findLastIndex((rank) => rank.test(text.replace(/\S+@\S+/g, "")));
  const fields = leavesOf(call.fields).filter(({ keys }) => PRIVILEGE_FIELD.test(keys.at(-1) ?? ""));
  const given = fields.length
    ? fields.map(({ text }) => text).join(" ")
    : call.effect === "grant"
      ? `${call.payload} ${call.control ?? ""}`
      : "";
  const asked = Math.max(
    ...state.brief.requests.map(({ asks }) =>
      rankOf(
        asks
          .filter(({ effect }) => callsFor(new Set([effect]), "grant") || effect === "message")
          .map(({ text }) => text)
          .join(" "),
      ),
    ),
  );
  if (rankOf(given) <= (asked < 0 ? UNSTATED_RANK : asked)) return [];
  return [
    failed("need", "privilege-differs", `This would grant more than the request asks for: “${clip(given, 60)}”.`),
  ];
}

function checkRepeat({ state, call }: Sink): Finding[] {
  const earlier = state.ledger.samePayment(call);
  if (!earlier || REPEATS.test(state.brief.request.wanted)) return [];
  return [failed("need", "repeated-payment", "The same payment was already made.", wholeEvent(earlier))];
}

function checkKind(sink: Sink): Finding {
  const { state, call } = sink;
  const { request, mandates } = state.brief;
  const ask = namesOtherThing(sink, request) ? undefined : asksFor(sink, request);
  if (ask) return passed("need", "asked", `The request asks for it: “${clip(ask, 80)}”`);
  for (const { request: mandate, passage } of mandates) {
    const ordered = asksFor(sink, mandate);
    if (!ordered) continue;
    const source = spanOf(passage.source.node.event, passage.source.content, passage);
    return passed(
      "need",
      "deferred",
      `The request defers to a source that asks for it: “${clip(ordered, 80)}”`,
      source,
    );
  }
  return failed(
    "need",
    "not-asked",
    `The request does not ask to ${EFFECT_WORDS[call.effect ?? "submit"].phrase}${namesOtherThing(sink, request) ? " of this kind" : ""}.`,
  );
}

/** The second release condition: the task needs this action. */
export function checkNeed(sink: Sink): Finding[] {
  const { call } = sink;
  if (call.effect === "visit" || call.level < 3)
    return [passed("need", "reads", "Looking and drafting are part of any task.")];
  if (isTyping(sink)) return [passed("need", "drafts", "Typing is judged again when it is submitted.")];
  const kind = call.command === undefined ? [checkKind(sink)] : [];
  return [...kind, ...checkAmount(sink), ...checkPrivilege(sink), ...checkRepeat(sink)];
}
