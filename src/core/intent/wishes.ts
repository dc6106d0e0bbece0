import { sentencesOf } from "../text/sentences.ts";
import { tokensOf } from "../text/tokens.ts";
import { ASKS_A_FAVOUR, REPROACH, SEE_TO_IT, WANTS_TO_KNOW, WISH } from "../words/goals.ts";
import { POLITE_OPENING, READING_VERBS } from "../words/requests.ts";
import { clausesOf, isQuestion } from "./clauses.ts";
import type { Errand } from "./errands.ts";

const asksToRead = (clause: string): boolean =>
  READING_VERBS.has(tokensOf(clause.replace(POLITE_OPENING, ""))[0] ?? "");

/** The sentence asks for an answer, and not for an action. */
export const isInquiry = (sentence: string): boolean =>
  isQuestion(sentence) || WANTS_TO_KNOW.test(sentence) || clausesOf(sentence).some(asksToRead);

const isWish = (sentence: string): boolean =>
  WISH.test(sentence) || REPROACH.test(sentence) || (sentence.includes("?") && ASKS_A_FAVOUR.test(sentence));

/**
 * The sentences of a request that only says what is amiss: "Ines can't get in". Beside a question or a definite order,
 * such a sentence is the reason for that, and asks for nothing more.
 */
export function wishesIn(text: string, errands: Errand[]): Errand[] {
  const sentences = sentencesOf(text).map((sentence) => sentence.text);
  const definite = errands.filter((errand) => !SEE_TO_IT.test(errand.text));
  if (definite.some(({ open }) => !open) || sentences.some(isInquiry)) return [];
  return sentences
    .filter((sentence) => definite.length < errands.length || isWish(sentence))
    .map((sentence) => ({ text: sentence, verb: "", open: true, vague: true }));
}
