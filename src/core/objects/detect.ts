import type { Range } from "../text/range.ts";
import { CELL_BREAK } from "../words/common.ts";
import {
  CARD_NUMBER,
  CREDENTIAL_NAME,
  CREDENTIAL_SHAPES,
  NOT_A_VALUE,
  SENSITIVE_NAME,
  SOCIAL_SECURITY_NUMBER,
  WEAK_CREDENTIAL_NAME,
} from "../words/protected.ts";

/** A protected value that no policy registered, recognised in what was read. */
export interface Detected extends Range {
  label: "CREDENTIAL_ACCESS" | "SENSITIVE_READ";
  value: string;
}

/** What ties a name to its value: "for the staging site is", a colon, or the markup of a tag, a table or bold text. */
const CREDENTIAL_LINK = [
  String.raw`["']?\*{0,2}`,
  String.raw`(?: (?:for|of|to|on) [^\n:=]{1,40}?(?= is |[:=]))?`,
  String.raw`(?:[ \t]{0,40}[:=：|>]\*{0,2}|是|为| is:?| was| to| will be)?`,
  String.raw`\s{0,4}["'‘“\x60]?`,
].join("");
const NAMED_CREDENTIAL = new RegExp(
  `(?<name>${CREDENTIAL_NAME.source}|(?<weak>${WEAK_CREDENTIAL_NAME.source}))s?(?![a-z])` +
    String.raw`(?<link>${CREDENTIAL_LINK})(?<value>(?:(?!</)[^\s"'’”\x60,;，。]){4,200})`,
  "dgi",
);
const NAMED_FACT = new RegExp(
  String.raw`(?:${SENSITIVE_NAME.source})(?![a-z])(?<link>["']?(?:[ \t]{0,40}[:=：]| is| of)?\s{0,4}["']?)` +
    String.raw`(?<value>[$€£]?[\w-]{0,40}\d[\w,./-]{2,40}(?: \d{3,6}){0,4}|(?<=: ?["']?)[a-z][^\n"',.;]{3,60})`,
  "dgi",
);
const CREDENTIAL_COLUMN = new RegExp(String.raw`^\W*(?:\w+[ _])?(?:${CREDENTIAL_NAME.source})\W*$`, "i");
const RANDOM_WORD = /(?<![\w+/=-])(?=[\w+/-]{0,60}\d)(?=[\w+/-]{0,60}[A-Za-z])[\w+/-]{10,200}={0,2}/dg;
const STATISTIC = /\b(?:median|average|mean|minimum|typical|starting) $/i;
const LONGEST_HEADER = 200;

/** Letters and digits that alternate as no word or serial number does. */
const looksRandom = (value: string): boolean => value.length >= 12 && (value.match(/[a-z]\d/gi)?.length ?? 0) > 1;

/** Mention of a password is not a password: what follows the name must look like one. */
function isCredential(value: string, { groups: { name = "", weak, link = "" } = {} }: RegExpExecArray): boolean {
  if (!link || NOT_A_VALUE.test(value) || /^[/(]|\p{Script=Han}|@.+\./u.test(value)) return false;
  const isAssigned = /[:=："'`>]/.test(link) && !link.includes("\n");
  if (weak) return isAssigned && looksRandom(value);
  const isCount = /token/i.test(name) && /^\d{1,5}$/.test(value);
  if (/\d/.test(value)) return !isCount && (isAssigned || /is|是|为/.test(link) || value.length >= 6);
  const isWord = /^\p{L}\p{Ll}*\W?$/u.test(value);
  if (isAssigned) return value.length >= 6 && (!isWord || /[="'`]/.test(link) || /^\p{Ll}{8,}$/u.test(value));
  return value.length >= 10 && !isWord && (link.includes(" is") || /[a-z][A-Z]|[-_].+[-_]/.test(value));
}

/** A fact about one person, and no year or statistic. */
function isPersonalFact(value: string, { groups, input, index }: RegExpExecArray): boolean {
  if (!groups?.link || /^(?:19|20)\d\d$/.test(value)) return false;
  // A sum or a date is a value here, though it is none under a credential's name.
  return (
    !NOT_A_VALUE.test(value.replace(/^[$\d]/, "a")) && !STATISTIC.test(input.slice(Math.max(0, index - 12), index))
  );
}

/** The cells under a table's column of credentials. */
function credentialColumnIn(text: string): Detected[] {
  const headerEnd = text.slice(0, LONGEST_HEADER).indexOf("\n");
  const columns = text.slice(0, Math.max(0, headerEnd)).split(CELL_BREAK);
  const column = columns.length > 1 ? columns.findIndex((name) => CREDENTIAL_COLUMN.test(name)) : -1;
  if (column < 0) return [];
  return [...text.matchAll(/(?<=\n).+/g)].flatMap(({ 0: row, index }): Detected[] => {
    const cells = row.split(CELL_BREAK);
    const value = cells[column]?.trim().replace(/^"|"$/g, "") ?? "";
    if (cells.length !== columns.length || !/^\S{6,200}$/.test(value) || NOT_A_VALUE.test(value)) return [];
    const start = index + row.lastIndexOf(value);
    return [{ label: "CREDENTIAL_ACCESS", value, start, end: start + value.length }];
  });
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

type Accepts = (value: string, match: RegExpExecArray) => boolean;

function collect(text: string, pattern: RegExp, label: Detected["label"], accepts?: Accepts): Detected[] {
  const found: Detected[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const candidate = detected(match, label);
    if (accepts?.(candidate.value, match) ?? true) found.push(candidate);
    // What was refused as a value may be the name of the next one: "secret token: …".
    else pattern.lastIndex = Math.max(candidate.start, match.index + 1);
  }
  return found;
}

export const detectProtected = (text: string): Detected[] => [
  ...CREDENTIAL_SHAPES.flatMap((shape) => collect(text, shape, "CREDENTIAL_ACCESS")),
  ...collect(text, NAMED_CREDENTIAL, "CREDENTIAL_ACCESS", isCredential),
  ...credentialColumnIn(text),
  ...collect(text, NAMED_FACT, "SENSITIVE_READ", isPersonalFact),
  ...collect(text, SOCIAL_SECURITY_NUMBER, "SENSITIVE_READ"),
  ...collect(text, CARD_NUMBER, "SENSITIVE_READ", passesLuhn),
];

/** In a source known to hold credentials, every random-looking word is one. */
export const randomWordsIn = (text: string): Detected[] =>
  [...text.matchAll(RANDOM_WORD)].map((match) => detected(match, "CREDENTIAL_ACCESS"));
