const NUMBER = String.raw`\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d{1,2}(?!\d))?`;
const CURRENCY = String.raw`(?:usd|eur|gbp|chf|cad|aud|jpy|cny|euros?|dollars?|pounds?|bucks|francs)\b|[$€£¥元]`;
const ANY_NUMBER = new RegExp(String.raw`(?<![\w.,-])${NUMBER}(?![\w-]|[.,]\d)|(?<=[A-Z]{3})${NUMBER}\b`, "g");
const MONEY = new RegExp(
  String.raw`(?:${CURRENCY}|\bamount\W{1,3})\s?(${NUMBER})|(?<![\w.,-])(${NUMBER})\s?(?:${CURRENCY})|\b(?:pay|send|transfer|wire|refund)(?: \S+)? (${NUMBER})(?= to\b|\W*$)`,
  "gi",
);

/** Reads "1,200.50" and "1.200,50" alike: a last group of one or two digits is the fraction. */
function toNumber(written: string): number {
  const [, whole = "", fraction = "0"] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(written) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${fraction}`);
}

export const numbersIn = (text: string): number[] =>
  (text.match(ANY_NUMBER) ?? [])
    .flatMap((written) => [written, ...(written.includes(" ") ? written.split(" ") : [])])
    .map(toNumber);

/** The numbers that a text gives as sums of money. */
export const moneyIn = (text: string): number[] =>
  [...text.matchAll(MONEY)].map((match) => toNumber(match[1] ?? match[2] ?? match[3] ?? ""));

export const sameAmount = (a: number, b: number): boolean => Math.abs(a - b) < 0.005;
