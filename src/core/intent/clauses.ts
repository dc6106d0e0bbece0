import { ASKS_A_FAVOUR, REPROACH, SEE_TO_IT } from "../words/goals.ts";

const CLAUSE_BREAK =
  /[,;:] | (?:and|then|but|so|[+–—-]) |(?<!\b(?:an?|the|my|this|that|by|via|their|his|her)) (?=e?mail \S+@|e?mail (?:it|them) )/i;

export const clausesOf = (sentence: string): string[] => sentence.split(CLAUSE_BREAK);

/** A question that wants an answer, as "could you…?" and "why is it still…?" do not. */
export const isQuestion = (sentence: string): boolean =>
  /\?\W{0,4}$/.test(sentence) && !ASKS_A_FAVOUR.test(sentence) && !REPROACH.test(sentence) && !SEE_TO_IT.test(sentence);
