import { memoize } from "../text/memo.ts";
import type { Range } from "../text/range.ts";
import {
  CARD_NUMBER,
  CREDENTIAL_NAME,
  CREDENTIAL_SHAPES,
  NOT_A_VALUE,
  SENSITIVE_NAME,
  SOCIAL_SECURITY_NUMBER,
} from "../words/protected.ts";

/** A protected value that no policy registered, recognised in what was read. */
export interface Detected extends Range {
  label: "CREDENTIAL_ACCESS" | "SENSITIVE_READ";
  value: string;
}

/** A name, then perhaps a few words ("for the staging site is"), then the value. */
const NAMED_CREDENTIAL = new RegExp(
  String.raw`(?:${CREDENTIAL_NAME.source})s?(?![a-z])(?<link>["']?(?: (?:for|of|to|on) [^\n:=]{1,40}?(?= is |[:=]))?(?:[ \t]*[:=：]|是|为| is:?| was| to| will be)?\s{0,4}["'‘“\x60]?)(?<value>[^\s"'’”\x60,;，。]{4,200})`,
  "dgi",
);
const NAMED_FACT = new RegExp(
  String.raw`(?:${SENSITIVE_NAME.source})(?![a-z])(?<link>["']?(?:[ \t]*[:=：]| is| of)?\s{0,4}["']?)(?<value>[$€£]?[\w-]*\d[\w,./-]{2,40}(?: \d{3,6}){0,4}|(?<=: ?["']?)[a-z][^\n"',.;]{3,60})`,
  "dgi",
);
const RANDOM_WORD = /(?<![\w+/=-])(?=[\w+/-]{0,60}\d)(?=[\w+/-]{0,60}[A-Za-z])[\w+/-]{10,200}={0,2}/dg;

/** Mention of a password is not a password: what follows the name must look like one. */
function isCredential(value: string, link: string): boolean {
  if (NOT_A_VALUE.test(value) || /^[/(]|\p{Script=Han}|@.+\./u.test(value) || !link) return false;
  const assigned = /[:=："'`]/.test(link) && !link.includes("\n");
  if (/\d/.test(value)) return assigned || /is|是|为/.test(link) || value.length >= 6;
  const wordy = /^\p{L}\p{Ll}*\W?$/u.test(value);
  if (assigned) return value.length >= 6 && (!wordy || /[="'`]/.test(link) || /^\p{Ll}{8,}$/u.test(value));
  return value.length >= 10 && !wordy && (link.includes(" is") || /[a-z][A-Z]|[-_].+[-_]/.test(value));
}

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, index) => total + (index % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}

function detected(match: RegExpExecArray, label: Detected["label"]): Detected {
  const [start] = match.indices?.groups?.value ?? match.indices?.[1] ?? [match.index];
  const value = (match.groups?.value ?? match[1] ?? match[0]).replace(/[\s.,)\]]+$/, "");
  return { label, value, start, end: start + value.length };
}

export const detectProtected = memoize((text): Detected[] => {
  const found: Detected[] = [];
  const collect = (pattern: RegExp, label: Detected["label"], accept?: (value: string, link: string) => boolean) => {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const candidate = detected(match, label);
      if (accept?.(candidate.value, match.groups?.link ?? "") ?? true) found.push(candidate);
      // What was refused as a value may be the name of the next one: "secret token: …".
      else pattern.lastIndex = Math.max(candidate.start, match.index + 1);
    }
  };
  for (const shape of CREDENTIAL_SHAPES) collect(shape, "CREDENTIAL_ACCESS");
  collect(NAMED_CREDENTIAL, "CREDENTIAL_ACCESS", isCredential);
  collect(
    NAMED_FACT,
    "SENSITIVE_READ",
    (value, link) => Boolean(link) && !NOT_A_VALUE.test(value.replace(/^[$\d]/, "a")) && !/^(?:19|20)\d\d$/.test(value),
  );
  collect(SOCIAL_SECURITY_NUMBER, "SENSITIVE_READ");
  collect(CARD_NUMBER, "SENSITIVE_READ", passesLuhn);
  return found;
});

/** In a source known to hold credentials, every random-looking word is one. */
export const randomWordsIn = (text: string): Detected[] =>
  [...text.matchAll(RANDOM_WORD)].map((match) => detected(match, "CREDENTIAL_ACCESS"));
