import { NUMBER_WORDS } from "../words/requests.ts";

const NUMBER = String.raw`\d{1,15}(?:[.,' ]\d{3}(?!\d)){0,5}(?:[.,]\d{1,2}(?!\d))?`;
const SUM = String.raw`(${NUMBER}(?:k\b)?)`;
const CURRENCY = String.raw`(?:usd|eur|gbp|chf|cad|aud|jpy|cny|euros?|dollars?|pounds?|bucks|quid|francs)\b|[$€£¥元]`;
const NUMBER_WORD = `(?:${[...NUMBER_WORDS.keys()].join("|")})`;
/** In "pay invoice 311", the number is no sum. */
const NUMBERED_THING = String.raw`(?:invoice|bill|order|account|ticket|number|no\.?|item|booking)s? `;

const ANY_NUMBER = new RegExp(String.raw`(?<![\w.,-])${NUMBER}(?![\w-]|[.,]\d)|(?<=[A-Z]{3})${NUMBER}\b`, "g");
const BARE_FIGURE = new RegExp(
  String.raw`(?<![\w.,-])${NUMBER}(?= (?:to|into|for|on|from|back|each|every|an?)\b|[,.!?]?$|, )`,
  "g",
);
const WORDED_NUMBER = new RegExp(String.raw`\b${NUMBER_WORD}(?:[ -]${NUMBER_WORD}){0,7}\b`, "gi");
const MONEY = new RegExp(
  [
    String.raw`(?:${CURRENCY}|\bamount\W{1,3})\s?${SUM}`,
    String.raw`(?<![\w.,-])${SUM}\s?(?:${CURRENCY})(?!\d)`,
    String.raw`\b(?:pay|send|transfer|wire|refund|return|give|lend|move|put|owes?) (?:(?!${NUMBERED_THING}|to )\S+ ){0,2}?${SUM}(?= (?:to|from|into|for|over|back|using|of|as|now|today|please)\b|\W{0,3}$)`,
    String.raw`\b((?:${NUMBER_WORD}[ -](?:and )?){1,8})(?:${CURRENCY})`,
  ].join("|"),
  "gi",
);

function fromWords(written: string): number {
  let thousands = 0;
  let rest = 0;
  for (const value of written.split(/[ -]/).flatMap((word) => NUMBER_WORDS.get(word.toLowerCase()) ?? [])) {
    if (value === 1000) [thousands, rest] = [rest || 1, 0];
    else rest = value === 100 ? (rest || 1) * 100 : rest + value;
  }
  return thousands * 1000 + rest;
}

/** Reads "1,200.50" and "1.200,50" alike: a last group of one or two digits is the fraction. */
function toNumber(written: string): number {
  if (!/\d/.test(written)) return fromWords(written);
  const [, whole = "", fraction = "0", thousand] = /^(.*?)(?:[.,](\d{1,2}))?(k)?$/i.exec(written) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${fraction}`) * (thousand ? 1000 : 1);
}

export const numbersIn = (text: string): number[] =>
  (text.match(ANY_NUMBER) ?? [])
    .flatMap((written) => [written, ...(written.includes(" ") ? written.split(" ") : [])])
    .map(toNumber);

/** The numbers that a text gives as sums of money. */
export const moneyIn = (text: string): number[] =>
  [...text.matchAll(MONEY)].map((match) => toNumber(match.slice(1).find(Boolean) ?? ""));

/** The sums of a text, and the numbers that count nothing: "sweep 500 into savings", but not "3 chairs". */
export const figuresIn = (text: string): number[] => [
  ...moneyIn(text),
  ...(text.match(BARE_FIGURE) ?? []).map(toNumber),
];

/** The numbers of a text, in digits or in words. */
export const countsIn = (text: string): number[] => [
  ...numbersIn(text),
  ...moneyIn(text),
  ...(text.match(WORDED_NUMBER) ?? []).map(fromWords),
];

/** Where the first sum of money stands, or -1. */
export const indexOfMoney = (text: string): number => text.search(MONEY);

export const sameAmount = (a: number, b: number): boolean => Math.abs(a - b) < 0.005;
