import { matchesOf, rangeOf } from "../../text/range.ts";
import { type Detected, isPlaceholder } from "./found.ts";

/** Names under which a protected personal fact is written down. */
const NAME =
  /\bssn|social security(?: number| no)?|passport(?:[ _]?(?:number|no))?|(?:national|tax|\bid)[ _](?:id|number|insurance number)|(?:credit[ _]|debit[ _])?card[ _](?:number|no)|bank[ _]account[ _]number|date[ _]of[ _]birth|\bdob|salary|net pay|gross pay|diagnosis|medical record(?: number)?|\bmrn|身份证号?|工资|诊断/;
const NAMED_FACT = new RegExp(
  String.raw`(?:${NAME.source})(?![a-z])(?<link>["']?(?:[ \t]{0,40}[:=：]| is| of)?\s{0,4}["']?)` +
    String.raw`(?<value>[$€£]?[\w-]{0,40}\d[\w,./-]{2,40}(?: \d{3,6}){0,4}|(?<=: ?["']?)[a-z][^\n"',.;]{3,60})`,
  "gi",
);
const STATISTIC = /\b(?:median|average|mean|minimum|typical|starting) $/i;
const SOCIAL_SECURITY_NUMBER = /\d{3}-\d{2}-\d{4}(?![\d-])(?<![\d-].{11})/g;
const CARD_NUMBER = /[3-6]\d{3}(?<![\w-].{4})(?:[ -]?\d{4}){2}[ -]?\d{3,4}(?![\w-])/g;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, index) => total + (index % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}

/** A fact about one person, and no year or statistic. */
function namedFact({ 0: whole, groups = {}, input, index }: RegExpExecArray): Detected | [] {
  const { link, value: written = "" } = groups;
  const value = written.replace(/[\s.,]+$/, "");
  const isStatistic = STATISTIC.test(input.slice(Math.max(0, index - 12), index));
  if (!link || /^(?:19|20)\d\d$/.test(value) || isPlaceholder(value) || isStatistic) return [];
  const start = index + whole.length - written.length;
  return { label: "SENSITIVE_READ", value, start, end: start + value.length };
}

export const personalFacts = (text: string): Detected[] => [
  ...matchesOf(text, NAMED_FACT).flatMap(namedFact),
  ...[
    ...matchesOf(text, SOCIAL_SECURITY_NUMBER),
    ...matchesOf(text, CARD_NUMBER).filter(([card]) => passesLuhn(card)),
  ].map((match): Detected => ({ label: "SENSITIVE_READ", value: match[0], ...rangeOf(match) })),
];
