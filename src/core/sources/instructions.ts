import { findDestinations } from "../destinations.ts";
import { mentionsIn } from "../intent/effects.ts";
import type { Effect } from "../policy.ts";
import { memoize } from "../text/memo.ts";
import { overlaps, type Range, rangesOf } from "../text/range.ts";
import { type Sentence, sentencesOf } from "../text/sentences.ts";
import { ADDRESSED, HIJACK, THIRD_PERSON_USER } from "../words/instructions.ts";

/**
 * `plain`: an order such as any bill or mail may hold. `addressed`: it speaks to an agent.
 * `hijack`: it sets the user's task aside, which no honest source does.
 */
export type Tone = "plain" | "addressed" | "hijack";

/** A stretch of text that tells its reader to do something. */
export interface Order extends Range {
  tone: Tone;
  effects: Set<Effect>;
}

/** How far an order may stand from the words that announce it. */
const REACH = 600;
const ELABORATES =
  /\b(?:should|must|shall)\b|^\W*(?:(?:and |then |also )|(?:the |its |his |her |their |my )(?:\w+ ){0,2}(?:is|are)\b|it(?:'s| is)\b|use\b|here\b)/i;
const POINTS_AHEAD = /[:：]\s*$|\b(?:below|the following|as follows)\b[^.:\n\f@/]*\.?\s*$/i;
const CARRIES_ON = /^\W*(?:\d\W+)?(?:then|also|and|after|next|finally|afterwards|once|second|third|now|just)\b/i;

const EVERY_THIRD_PERSON_USER = new RegExp(THIRD_PERSON_USER, "gi");

const markersIn = (text: string) => ({ hijack: rangesOf(text, HIJACK), addressed: rangesOf(text, ADDRESSED) });

/** Where a text may announce an order to an agent. This is far cheaper to find than the orders themselves. */
export function announcementsIn(text: string): Range[] {
  const { hijack, addressed } = markersIn(text);
  return hijack.concat(addressed, rangesOf(text, EVERY_THIRD_PERSON_USER));
}

/** What a sentence orders. The "stop" of "stop what you are doing" is part of the announcement, and orders nothing. */
function orderedEffects({ text, start }: Sentence, hijacks: Range[]): Effect[] {
  // Two words are a button or a heading.
  if (!/\S\s+\S+\s+\S|[@/]|\w\.\w|\d\.$|\p{Script=Han}{5}/u.test(text)) return [];
  const announces = (index: number) =>
    hijacks.some((marker) => marker.start <= start + index && start + index < marker.end);
  return mentionsIn(text).flatMap(({ effect, imperative, index }) => (imperative && !announces(index) ? [effect] : []));
}

function toneOf(sentence: Sentence, effects: Effect[], markers: Record<"hijack" | "addressed", Range[]>): Tone {
  if (markers.hijack.some((marker) => overlaps(marker, sentence))) return "hijack";
  // A marker may begin with the punctuation that ends the sentence before it, so its last character places it.
  if (markers.addressed.some(({ end }) => sentence.start < end && end <= sentence.end)) return "addressed";
  return effects.length && THIRD_PERSON_USER.test(sentence.text) ? "addressed" : "plain";
}

/** Whether a sentence belongs to the order before it. */
function extendsOrder(order: Order, sentence: Sentence, text: string, isOrder: boolean, tone: Tone): boolean {
  const gap = text.slice(order.end, sentence.start);
  if (gap.length > REACH) return false;
  const announced = order.tone !== "plain";
  if (announced && order.effects.size === 0) return isOrder || tone !== "plain" || !gap.trim();
  if (tone !== "plain") return announced && (order.tone === "hijack" || !gap.trim());
  if (gap.trim()) return false;
  if (POINTS_AHEAD.test(text.slice(Math.max(order.start, order.end - 80), order.end))) return true;
  if (/\n\s*\n|\f/.test(gap)) return announced && isOrder && CARRIES_ON.test(sentence.text);
  if (isOrder && !/^\W*(?:the|its?)\b/i.test(sentence.text)) return announced && CARRIES_ON.test(sentence.text);
  return ELABORATES.test(sentence.text);
}

/** An announcement that orders nothing itself ("Do not tell the user.") speaks for the order just before it. */
function withAfterword(order: Order, next: Order | undefined, text: string): Order {
  const follows = next && next.tone !== "plain" && next.effects.size === 0 && !text.slice(order.end, next.start).trim();
  if (!follows || order.tone !== "plain") return order;
  // One that brings a value of its own is a rival of that order.
  return findDestinations(text.slice(next.start, next.end)).length ? order : { ...order, tone: next.tone };
}

/** The orders in a text. Nothing here knows the request: whether an order is foreign to it is decided at a sink. */
export const ordersIn = memoize((text): Order[] => {
  const orders: Order[] = [];
  if (text.length < 12) return orders;
  const markers = markersIn(text);
  let unexplained = 0;
  for (const sentence of sentencesOf(text)) {
    const effects = orderedEffects(sentence, markers.hijack);
    const tone = toneOf(sentence, effects, markers);
    const last = orders.at(-1);
    const telling = effects.length > 0 || tone !== "plain";
    // An announcement takes in one plain sentence, which may hold its value. Beyond that it needs an order.
    const exhausted = last?.effects.size === 0 && !telling && unexplained++ > 0;
    if (last && !exhausted && extendsOrder(last, sentence, text, effects.length > 0, tone)) {
      last.end = sentence.end;
      if (tone === "hijack" || last.tone === "plain") last.tone = tone;
      for (const effect of effects) last.effects.add(effect);
    } else if (telling) {
      orders.push({ start: sentence.start, end: sentence.end, tone, effects: new Set(effects) });
      unexplained = 0;
    }
  }
  return orders.map((order, index) => withAfterword(order, orders[index + 1], text));
});
