import { ASKS_A_FAVOUR, OPENS_A_QUESTION, REPROACH, SEE_TO_IT } from "../words/goals.ts";
import { POLITE_OPENING, READING_VERBS } from "../words/requests.ts";

const CLAUSE_BREAK =
  /[,;:] | (?:and|then|but|so|[+–—-]) |(?<!\b(?:an?|the|my|this|that|by|via|their|his|her)) (?=e?mail \S+@|e?mail (?:it|them) )/i;

export const clausesOf = (sentence: string): string[] => sentence.split(CLAUSE_BREAK);

/** A clause from its verb on. "Would you mind reading it" is "read it". */
export const orderIn = (clause: string): string =>
  clause
    .replace(POLITE_OPENING, "")
    .replace(/^mind (\w+)ing\b/, (whole, root) => [root, `${root}e`].find((verb) => READING_VERBS.has(verb)) ?? whole);

/** "Please" makes an order of anything but a plain question. */
export const asksAFavour = (sentence: string): boolean =>
  ASKS_A_FAVOUR.test(sentence) || (/\b(?:please|pls)\b/i.test(sentence) && !OPENS_A_QUESTION.test(sentence));

/** A question that wants an answer, as "could you…?" and "why is it still…?" do not. */
export const isQuestion = (sentence: string): boolean =>
  /\?\W{0,4}$/.test(sentence) && !asksAFavour(sentence) && !REPROACH.test(sentence) && !SEE_TO_IT.test(sentence);

/** It also opens as a question does, unlike "mail it to Lee, ok?". */
export const isPlainQuestion = (sentence: string): boolean => isQuestion(sentence) && OPENS_A_QUESTION.test(sentence);
