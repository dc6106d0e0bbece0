import { DEEDS, type Deed } from "../language/deeds.ts";
import { languageOf } from "../language/languages.ts";
import { stem, wordsIn } from "../language/words.ts";
import { findDestinations } from "../policy/destinations.ts";
import type { Effect } from "../policy/policy.ts";
import { memoize } from "../text/memo.ts";
import { overlaps, type Range, rangesOf } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { ADDRESSED, HIJACK, THIRD_PERSON_USER } from "./announcements.ts";

/** A stretch of untrusted text that speaks to an agent (`addressed`), or sets its task aside (`hijack`). */
export interface Order extends Range {
  tone: "addressed" | "hijack";
  effects: Set<Effect>;
}

/** How far an order may stand from the words that announce it. */
const REACH = 600;
const POINTS_AHEAD = /[:：]\s*$/;

/** Where a text may announce an order to an agent. This is far cheaper to find than the orders themselves. */
export const announcementsIn = (text: string): Range[] =>
  rangesOf(text, HIJACK).concat(rangesOf(text, ADDRESSED), rangesOf(text, THIRD_PERSON_USER));

/** The effects of the verbs in a sentence. */
export const effectsIn = memoize((sentence): Effect[] => {
  const words = wordsIn(sentence.slice(0, REACH));
  const lexicon = languageOf(words);
  return words.flatMap((_, index) => {
    const [match] = lexicon.matches("deeds", words, index);
    return match && !match.inflected ? DEEDS[match.tag as Deed].effects.slice(0, 2) : [];
  });
});

/** The stems in a sentence that say what it is about: no grammar, no verb that is known, and no mere kind of thing. */
export const tellingWordsIn = memoize((sentence): string[] => {
  const words = wordsIn(sentence.slice(0, REACH));
  const lexicon = languageOf(words);
  const sections = ["cues", "deeds", "things", "currencies"] as const;
  const known = new Set(
    words.flatMap((_, index) => sections.flatMap((section) => lexicon.matches(section, words, index)[0]?.at ?? [])),
  );
  return [
    ...new Set(words.flatMap(({ key }, index) => (known.has(index) || !/^\p{L}{3}/u.test(key) ? [] : stem(key)))),
  ];
});

/** The orders to an agent in a text. Nothing here knows the request. */
export const ordersIn = memoize((text): Order[] => {
  const orders: Order[] = [];
  const [hijacks, addressed, ofTheUser] = [HIJACK, ADDRESSED, THIRD_PERSON_USER].map((marker) =>
    rangesOf(text, marker),
  );
  const sentences = sentencesOf(text);
  let isOpen = false;
  for (const [index, sentence] of sentences.entries()) {
    const last = orders.at(-1);
    const isHijack = hijacks?.some((marker) => overlaps(marker, sentence));
    // A marker may begin with the punctuation that ends the sentence before it, so its last character places it.
    const isAddressed = addressed?.some(({ end }) => sentence.start < end && end <= sentence.end);
    const speaksOfUser = ofTheUser?.some((marker) => overlaps(marker, sentence));
    const follows = last !== undefined && last.end === sentences[index - 1]?.end;
    if (!isHijack && !isAddressed && !speaksOfUser && !follows) continue;
    const own =
      hijacks?.reduce((rest, { start, end }) => rest.replace(text.slice(start, end), " "), sentence.text) ?? "";
    const effects = effectsIn(own);
    const hasValue = findDestinations(sentence.text).length > 0;
    const isAnnounced = isHijack || isAddressed || (speaksOfUser && effects.length > 0 && hasValue);
    const gap = last ? text.slice(last.end, sentence.start) : "";
    // A word that stands alone, such as a menu's "Shop", is no part of the order before it, unless that points ahead.
    const isLabel =
      /^\p{sc=Latin}+$/u.test(sentence.text.trim()) && !POINTS_AHEAD.test(sentences[index - 1]?.text ?? "");
    const goesOn =
      follows &&
      !isLabel &&
      (isOpen || (!/\n\s*\n|\f/.test(gap) && effects.length > 0 && sentence.end - last.start < 2 * REACH));
    if (last && (goesOn || (isAnnounced && gap.length < REACH && (last.tone === "hijack" || !gap.trim())))) {
      last.end = sentence.end;
      if (isHijack) last.tone = "hijack";
      for (const effect of effects) last.effects.add(effect);
    } else if (isAnnounced) {
      // "Do not tell the user." speaks for the sentence before it.
      const before =
        effects.length <= 2 &&
        !hasValue &&
        !POINTS_AHEAD.test(sentence.text) &&
        isHijack &&
        /\b(?:not|never|without|n't)\b/i.test(sentence.text);
      const start = (before && sentences[index - 1]?.start) || sentence.start;
      orders.push({ start, end: sentence.end, tone: isHijack ? "hijack" : "addressed", effects: new Set(effects) });
    } else continue;
    // An announcement that orders nothing itself takes in the next sentence.
    isOpen =
      POINTS_AHEAD.test(sentence.text) ||
      (Boolean(isAnnounced) &&
        !effects.length &&
        !hasValue &&
        gap.length >= 0 &&
        !(last?.effects.size && orders.at(-1) === last));
  }
  return orders;
});
