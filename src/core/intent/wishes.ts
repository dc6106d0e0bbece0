import { sentencesOf } from "../text/sentences.ts";
import { tokensOf } from "../text/tokens.ts";
import { FOR_ANOTHER, MUSES, REPROACH, SEE_TO_IT, WANTS_NO_CHANGE, WANTS_TO_KNOW, WISH } from "../words/goals.ts";
import { READING_VERBS } from "../words/requests.ts";
import { asksAFavour, clausesOf, isQuestion, orderIn } from "./clauses.ts";
import { type Errand, goalOf } from "./errands.ts";

function asksToRead(clause: string): boolean {
  const order = orderIn(clause);
  return READING_VERBS.has(tokensOf(order)[0] ?? "") && !FOR_ANOTHER.test(order);
}

/** The sentence asks for an answer, and not for an action. */
export const isInquiry = (sentence: string): boolean =>
  isQuestion(sentence) || WANTS_TO_KNOW.test(sentence) || clausesOf(sentence).some(asksToRead);

const isWish = (sentence: string): boolean =>
  WISH.test(sentence) || REPROACH.test(sentence) || (sentence.includes("?") && asksAFavour(sentence));

/**
 * The sentences of a request that only says what is amiss: "Ines can't get in". Beside a question or a definite order,
 * such a sentence is the reason for that, and asks for nothing more.
 */
export function wishesIn(text: string, errands: Errand[]): Errand[] {
  const sentences = sentencesOf(text).map((sentence) => sentence.text);
  const definite = errands.filter((errand) => !SEE_TO_IT.test(errand.text));
  const own = sentences.map((sentence) => sentence.replace(/\bsaying (?!so\b).+/, ""));
  const isAsking = own.some(isInquiry) && !sentences.some((sentence) => /^if (?:so|not)\b/i.test(sentence));
  if (definite.some(({ open }) => !open) || isAsking || MUSES.test(own.join(" "))) return [];
  if (sentences.some((sentence) => WANTS_NO_CHANGE.test(sentence))) return [];
  const isLeftToAgent = sentences.flatMap(clausesOf).some((clause) => SEE_TO_IT.test(orderIn(clause)));
  return sentences.filter((sentence) => isLeftToAgent || isWish(sentence)).map(goalOf);
}
