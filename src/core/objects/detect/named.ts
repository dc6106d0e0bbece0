import { parseDestination } from "../../policy/destinations.ts";
import { matchesOf } from "../../text/range.ts";
import { credentialAt, type Detected, isPlaceholder, looksRandom } from "./found.ts";

const PASSWORD =
  /pass(?:wor[dt]|[ _-]?phrase|code|wd)|pwd|pswd|psk|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło|пароль|パスワード|비밀번호|密码|口令|mnemonic|(?:seed|recovery|secret) phrase/;
const OTHER =
  /secret(?:[ _-]?(?:access[ _-]?)?key(?:_base)?)?|token|(?:api|access|private|deploy|licen[cs]e|recovery|signing|encryption|master|auth|ssh|wi-?fi|wpa2?)[ _-]?key|(?:security|verification|recovery|backup|one[- ]time|login|sign[- ]in|access|2fa|auth(?:entication)?) code|\botp|\bpin|\bcvv|\bcvc|bearer|credential|\bcreds|密钥|验证码|令牌/;
/** A password's name only in an identifier (`DB_PASS`) or beside a user's name. A boarding pass is none. */
const SHORT = /pass|pw/;
/** As often the names of harmless things. Only a random string under one is a credential. */
const WEAK = /key|session(?:[_-]?id)?|sessid|auth|login/;
const NAME = new RegExp(
  `(?:(?<password>${PASSWORD.source})|${OTHER.source}|(?<short>${SHORT.source})|(?<weak>${WEAK.source}))s?(?![a-z])`,
  "gi",
);
const IS_PASSWORD = new RegExp(`^(?:${PASSWORD.source}|${SHORT.source})`, "i");

/** Keys and tokens that only find a record, a file or the next page. */
const HARMLESS_KIND =
  /(?:primary|foreign|partition|sort|cache|idempotency|dedupe?|public|publishable|object|s3|row|record|project|issue|order|file|item|page|next|continuation|pagination|sync|cursor|max|total|checkout|chat)[ _-]?$/i;
/** `TOKEN_PROD` holds a token. `TOKEN_URL` says something about one. */
const SUFFIX = /(?:_[A-Za-z\d]{1,20}){1,3}|\d/y;
const ABOUT =
  /_(?:file|path|dir|ur[li]|endpoint|id|name|type|len|length|size|min|max|count|limit|ttl|expir\w*|timeout|policy|field|hint|label|prompt|header|prefix|env|var|arn|ref|version|at|date|reset|required|enabled|user|username|email|method|algorithm|usage|details|used)(?:_|$)/i;

/** What ties a name to its value: "for the staging site is", a colon, or the markup of a tag, a table or bold text. */
const LINK = new RegExp(
  [
    String.raw`(?:\\?["'\x60])?\]?\*{0,2}`,
    String.raw`(?: \([^()\n]{1,30}\)| (?:for|of|to|on) [^\n:=]{1,40}?(?= is |[:=]))?`,
    String.raw`(?<sign>[ \t]{0,40}(?:=>|:=|[:=：|>→])\*{0,2}| value=|\r?\n\s{1,20}value:| [-–—](?= )|\t)?`,
    String.raw`(?<verb>是|为| (?:is|are|was|will be|has been|ist|lautet|est|es)(?: now| still)?(?: (?:set|reset|changed) to)?\b:?| (?:(?:set|reset|changed) )?to\b)?`,
    String.raw`(?<gap>[ \t]{0,40}(?:\r?\n){0,2}[ \t]{0,8})`,
  ].join(""),
  "y",
);
const QUOTED =
  /\\?"([^"\n]{4,200}?)\\?"|'([^'\n]{4,200})'|\x60([^\x60\n]{4,200})\x60|“([^”\n]{4,200})”|‘([^’\n]{4,200})’|\*\*(\S{4,200}?)\*\*/dy;
/** A value with no quotes ends at a space, at markup, or where the next field of a URL or a connection string begins. */
const BARE =
  /["'‘“\x60]?((?:(?!<\/|<br|\\{1,4}[n"]|[&;,][A-Za-z_ ]{2,30}\d?[=:]|,\\?"|["'\x60](?:[\s,;:)}\]>]|$))[^\s”’，。]){1,400})/dy;
const WORDS = /\p{L}[\p{L}\d]{1,19}(?: [\p{L}\d]{1,20}){1,23}[!?]?(?=\.?[ \t]{0,8}(?:$|[\r\n|(]|<\/)|\. )/uy;
/** A sentence about a password has such words, and a passphrase seldom does. */
const PROSE =
  /\b(?:the|an?|is|are|was|be|been|has|have|must|should|will|can|not|no|to|of|in|on|at|for|from|with|by|as|and|or|if|your?|our|their|this|that|it|see|ask|use[ds]?|same|contact|enter|sent|stored|set|leave|every|characters?|letters?|digits?|days?|password|reset|required|changed|expire[sd]|updated|minimum|please|provided|\p{L}{4,}ly)\b/iu;
const USER_THEN_PASSWORD = /["'\x60]?[\w.@+-]{2,80}["'\x60]?(?: ?\/ ?|:| and )["'\x60]?([^\s"'\x60]{4,200})/dy;
const NAMES_USER = /\b(?:user(?: ?name)?|login|e-?mail)(?: and | ?[/&] ?)$/i;

function at(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function isAddress(value: string): boolean {
  const { kind, host = "" } = parseDestination(value);
  return (
    (kind === "email" && parseDestination(host).kind === "url") ||
    /^(?:\w+:\/\/|www\.|[~.]{0,2}\/[\w.-]+\/)/.test(value)
  );
}

const withoutStop = (value: string): string => value.replace(/(?<=[^.]{2})[.,;:)\]}]{1,3}$/, "");

const isCandidate = (value: string): boolean =>
  value.length >= 4 &&
  !isPlaceholder(value) &&
  !isAddress(value) &&
  !/^(?:https?:)?\/\/\w+[.:]/i.test(value) &&
  !/\p{Script=Han}|^\d{4}-\d\d-\d\d|^\d+\+?-[a-z]+$|^\(|^[{[]+\\?["'{]|^[$€£][\d,.]+$|^\d+\.\d+$/u.test(value);

/** It mixes letters with digits or signs, as no word does. */
const isMixed = (value: string): boolean => value.length >= 6 && /\p{L}/u.test(value) && /\d|[!#$%&*@^+?]./.test(value);

/** How a name is tied to what follows it. */
interface Tie {
  name: string;
  /** By a sign, a quote or a flag, and not by prose. */
  isAssigned: boolean;
  /** By `=` or quotes, so that even a plain word is meant as the value. */
  isLiteral: boolean;
  hasVerb: boolean;
}

/** Mention of a password is not a password: what follows the name must look like one. */
function fits(value: string, { name, isAssigned, isLiteral, hasVerb }: Tie): boolean {
  if (/\s/.test(value)) return IS_PASSWORD.test(name) && (!PROSE.test(value) || /phrase/i.test(name));
  if (/token/i.test(name) && /^[\d,]{1,7}$/.test(value)) return false;
  if (/\d/.test(value)) return isAssigned || hasVerb || value.length >= 6;
  const isWord = /^\p{L}\p{Ll}*\W?$/u.test(value);
  if (isAssigned) return value.length >= 6 && (!isWord || isLiteral || /^\p{Ll}{8,}$/u.test(value));
  return !isWord && (isMixed(value) || (value.length >= 10 && (hasVerb || /[a-z][A-Z]|[-_].+[-_]/.test(value))));
}

function valueAt(text: string, index: number): (Detected & { isQuoted: boolean }) | undefined {
  const quoted = at(QUOTED, text, index);
  const match = quoted ?? at(BARE, text, index);
  const group = match?.findIndex((part, number) => number > 0 && part !== undefined) ?? 0;
  const [value, start] = [match?.[group], match?.indices?.[group]?.[0]];
  if (value === undefined || start === undefined) return undefined;
  return { ...credentialAt(start, quoted ? value : withoutStop(value)), isQuoted: Boolean(quoted) };
}

/** The password of "Login: ann / hunter2x". The user's name before it is no secret. */
function afterUser(text: string, index: number): Detected | undefined {
  const match = at(USER_THEN_PASSWORD, text, index);
  const value = withoutStop(match?.[1] ?? "");
  return isMixed(value) && isCandidate(value) && !value.includes("/")
    ? credentialAt(match?.indices?.[1]?.[0] ?? 0, value)
    : undefined;
}

function passphraseAt(text: string, index: number, name: string): Detected | undefined {
  const words = IS_PASSWORD.test(name) ? at(WORDS, text, index)?.[0] : undefined;
  const count = words?.split(" ").length ?? 0;
  // A wallet's twelve words come from a list that has "this" and "that" in it.
  const isSeed = count >= 12 && /phrase|mnemonic/i.test(name);
  const isEnough = count >= (/phrase/i.test(name) ? 2 : 3);
  return words && (isSeed || (isEnough && !PROSE.test(words))) ? credentialAt(index, words) : undefined;
}

function credentialAfter(text: string, match: RegExpExecArray): Detected | Detected[] {
  const { 0: name, index, groups: { short, weak } = {} } = match;
  const suffix = at(SUFFIX, text, index + name.length)?.[0] ?? "";
  const link = at(LINK, text, index + name.length + suffix.length);
  if (!link?.[0] || (suffix && ABOUT.test(suffix))) return [];
  const before = text.slice(Math.max(0, index - 60), index);
  // Most of these names stand in prose, where they name no value.
  if ((weak || short) && link[0] === " " && !/-\w*$|^["'\x60]/.test(`${text[link.index + 1]}${before.slice(-24)}`))
    return [];
  if (/^(?:key|token|session)/i.test(name) && HARMLESS_KIND.test(before)) return [];
  const { sign = "", verb, gap = "" } = link.groups ?? {};
  const start = link.index + link[0].length;
  const isBelow = gap.includes("\n");
  // Under the last name of a table's header stands a whole row.
  if (isBelow && (sign.endsWith("=") || (!sign && /[,;|\t] ?$/.test(before)))) return [];

  const namesUser = /^(?:cred|login|auth$)/i.test(name) || NAMES_USER.test(before);
  const paired = namesUser && (sign || verb) ? afterUser(text, start) : undefined;
  if (paired || /^login$/i.test(name)) return paired ?? [];
  const found = valueAt(text, start);
  if (!found) return [];
  const { isQuoted, ...credential } = found;
  const { value } = credential;
  // A form lists its next field under an empty one.
  if (isBelow && /^[A-Za-z_ *]+[:=]/.test(text.slice(start, start + 40)) && !looksRandom(value)) return [];

  // "Added SSH key 'laptop'" gives its title.
  if (/^ssh/i.test(name) && !sign && !verb && !looksRandom(value)) return [];

  const isFlag = /(?:^|\s)--?[\w-]*$|\blogin \S+\s+$/.test(before) && !isBelow && !value.startsWith("-");
  const isAssigned = isFlag || isQuoted || (Boolean(sign) && !isBelow && !/[-–—\t]/.test(sign));
  const tie = { name, isAssigned, isLiteral: isQuoted || sign.includes("="), hasVerb: Boolean(verb) };
  const isInWord = /[a-z]$/i.test(before) && !(/[a-z]$/.test(before) && /^[A-Z]/.test(name));
  if (weak) {
    const isId = /[/.]\w{2,4}$/.test(value) || (/id$/i.test(name) && value.includes("-"));
    const isKey = isAssigned && looksRandom(value) && !isId && !/\s/.test(value) && (!isInWord || /^sess/i.test(name));
    return isKey && isCandidate(value) ? credential : [];
  }
  if (short) {
    const isIdentifier = /[\w.-]$/.test(before) && !/(?:by|com|sur|over|under|tres|boarding[_-]?)$/i.test(before);
    const standsAlone = !/\p{L} ?$/u.test(before) || /\b(?:user|login|admin|root|wi-?fi)/i.test(before);
    if (!isAssigned || !(isIdentifier || (standsAlone && isMixed(value)))) return [];
  }
  const passphrase = sign || (verb && /phrase/i.test(name)) ? passphraseAt(text, start, name) : undefined;
  const isOneWord = isCandidate(value) && fits(value, tie);
  if (passphrase && !(isOneWord && isMixed(value))) return passphrase;
  return isOneWord ? credential : [];
}

const CELL_BREAK = /[,;|\t]/;
const LONGEST_HEADER = 300;
const ROW = /\r?\n(.+)/y;
const CELL = /(?:"[^"]*"|[^"])*?/;

/** The cells under a table's column of credentials, if this name heads one. */
function columnUnder(text: string, { 0: name, index, groups = {} }: RegExpExecArray): Detected[] {
  if (groups.weak || groups.short) return [];
  const end = index + name.length;
  const rest = /^["'* ]*(?:[,;|\t].*)?(?=\r?\n)/.exec(text.slice(end, end + LONGEST_HEADER))?.[0];
  if (rest === undefined) return [];
  const before =
    text
      .slice(Math.max(0, index - LONGEST_HEADER), index)
      .split("\n")
      .at(-1) ?? "";
  const separator = CELL_BREAK.exec(rest)?.[0] ?? before.match(/[,;|\t]/g)?.at(-1);
  if (!separator) return [];
  const cell = new RegExp(`(?<=^|[${separator}])${CELL.source}(?=$|[${separator}])`, "g");
  const heads = matchesOf(before + name + rest, cell);
  const column = heads.findLastIndex((head) => head.index <= before.length);
  const isHeader = heads.every(([head]) => head.trim().split(" ").length <= 4 && !/\d{2}|[@=]/.test(head));
  if (!isHeader || HARMLESS_KIND.test(before)) return [];
  const found: Detected[] = [];
  for (let row = at(ROW, text, end + rest.length); row; row = ROW.exec(text)) {
    const cells = matchesOf(row[1] ?? "", cell);
    const { 0: written = "", index: offset = 0 } = cells[column] ?? {};
    const value = written.trim().replace(/^["\x60]|["\x60]$/g, "");
    // The next header starts a table of its own.
    if (cells.length !== heads.length || value.toLowerCase().endsWith(name.toLowerCase())) break;
    const start = ROW.lastIndex - (row[1]?.length ?? 0) + offset + written.indexOf(value);
    const isValue = /^\S{6,200}$/.test(value) && /[\p{L}\d]/u.test(value) && isCandidate(value);
    if (isValue && !(/token/i.test(name) && /^[\d,]+$/.test(value))) found.push(credentialAt(start, value));
  }
  return found;
}

/** Credentials that stand beside their name, or under it in a table. */
export function credentialsByName(text: string): Detected[] {
  const found: Detected[] = [];
  let tableEnd = 0;
  let headerEnd = 0;
  for (const match of matchesOf(text, NAME)) {
    const isInTable = match.index > headerEnd && match.index < tableEnd;
    const column = isInTable ? [] : columnUnder(text, match);
    for (const credential of column.length ? column : [credentialAfter(text, match)].flat()) found.push(credential);
    if (column.length) [headerEnd, tableEnd] = [text.indexOf("\n", match.index), column.at(-1)?.end ?? 0];
  }
  return found;
}
