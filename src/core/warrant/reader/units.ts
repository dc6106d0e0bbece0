import { currencyOpening, figuresIn } from "../../language/amounts.ts";
import type { Deed } from "../../language/deeds.ts";
import { languageOf } from "../../language/languages.ts";
import type { Lexicon, Match } from "../../language/lexicon.ts";
import { type Word, wordsIn } from "../../language/words.ts";
import { findDestinations, parseDestination } from "../../policy/destinations.ts";
import { matchesOf, type Range, rangeOf } from "../../text/range.ts";

type Literal = "email" | "account" | "url" | "file" | "id" | "name" | "quote" | "time" | "number" | "money";
export type Marker = "to" | "with" | "from" | "about" | "that" | "by" | "except" | "if";

/** A word, an example of several words, a value or a punctuation mark, with all that it may mean. */
export interface Unit extends Range {
  text: string;
  kind: Literal | "word" | "stop" | "comma" | "colon";
  cues: string[];
  deed?: Deed;
  inflected?: boolean;
  /** Where the far words of a split verb start: "know" in "let Ana know". */
  tail?: number[];
  thing?: string;
  role?: string;
  value?: number;
  currency?: string;
  /** The marker that governs it. Without one, it belongs to the verb's own object. */
  under?: Marker;
  /** A statement opens with it, so it may be whom that is about. */
  opens?: boolean;
  /** It is a part of a verb. */
  spent?: boolean;
}

type Placed = Range & Pick<Unit, "kind" | "text" | "value" | "currency">;

const ANSWERS = ["yes", "no", "withdraw", "instead", "offer"];
const QUOTED =
  /(?<![\p{L}\p{N}])['‘](\S[^\n]{0,400}?)['’](?![\p{L}\p{N}])|["“„«「『`]([^"”“»」』`]{1,600})["”“»」』`]/gu;
const TIME = /\b\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|\b\d{1,2}[:h]\d\d(?::\d\d)?|\b\d{1,2}[/.]\d{1,2}[/.]\d{2,4}\b/g;
/** A card, an account or a telephone. */
const LONG_NUMBER = /(?<![\w.,-])(?:\d{4}(?:[ -]\d{4}){2,4}|\d{12,})(?![\w-])/g;
const PATH =
  /(?<![\w@.-])(?:~|\.{1,2})?\/?(?:[\w.-]+\/)*[\w.*-]*\.[a-z]\w{0,7}\b(?<!\b[a-z]\.[a-z])|(?<!\w)(?:~|\.{1,2})?\/[\w./-]*\w|(?<![\w/])[\w.-]{3,}\/[\w./-]+\w/gi;
const CODE =
  /(?<![\w-])(?:#[\w-]+|[A-Za-z][\w]*(?:[-_.][A-Za-z\d]+)+|(?=[\w-]*[A-Z_])(?=[\w-]*\d)[\w-]{2,}|[a-z]+\d\w*|\d+[a-z]+\d[\w-]*)/g;
const PUNCTUATION = /[.!?;。！？；؟।\n]+|[,，、،()—–]| - |[:：]/g;

function kindOfCode(code: string): Literal {
  if (/^#\D*$/.test(code)) return "name";
  return /^#|\d.*\d|[-_]\d/.test(code) && !/^[A-Za-z]\d\d?$/.test(code) ? "id" : "name";
}

/** The values in a text, in order. Each pattern sees only what the ones before it left. */
function literalsIn(text: string, usual?: Lexicon): { literals: Placed[]; lexicon: Lexicon; rest: string } {
  const literals: Placed[] = [];
  let rest = text;
  const take = (found: Placed[]) => {
    const parts = found.map(({ start }, index) => rest.slice(found[index - 1]?.end ?? 0, start));
    const blanked = found.map(({ start, end }, index) => parts[index] + "\0".repeat(end - start));
    rest = blanked.join("") + rest.slice(found.at(-1)?.end ?? 0);
    for (const one of found) literals.push(one);
  };
  const all = (pattern: RegExp, kindOf: (text: string) => Placed["kind"] | undefined) =>
    matchesOf(rest, pattern).flatMap((match) => {
      const written = (match[1] ?? match[2] ?? match[0]).trim();
      const kind = kindOf(written);
      return kind ? { ...rangeOf(match), text: written, kind } : [];
    });
  take(
    all(QUOTED, (quoted) => {
      const { kind } = parseDestination(quoted);
      return kind !== "name" ? kind : quoted.match(PATH)?.[0] === quoted ? "file" : "quote";
    }),
  );
  // An unspaced script glues its particles to an address.
  take(
    findDestinations(rest.replace(/[\u0e00-\u0e7f\u3040-\u30ff\uac00-\ud7af]/g, " ")).map(
      ({ start, end, text, kind }) => ({ start, end, text, kind }),
    ),
  );
  take(all(TIME, () => "time"));
  take(all(LONG_NUMBER, () => "account"));
  take(all(PATH, (path) => (/\p{L}/u.test(path) && !/^[a-z]{2,}\.[A-Z][a-z]+$/.test(path) ? "file" : undefined)));
  const lexicon = languageOf(wordsIn(rest), usual);
  const isKnown = (code: string) => {
    const words = wordsIn(code);
    const sections = ["cues", "deeds", "things", "roles"] as const;
    const longest = Math.max(...sections.map((section) => lexicon.matches(section, words, 0)[0]?.at.length ?? 0));
    const hasClitic = longest > 0 && lexicon.tagsIn("cues", words.slice(longest)).length === words.length - longest;
    return !/[\d#_]/.test(code) && hasClitic;
  };
  const figures = () =>
    figuresIn(rest, lexicon).map((figure) => ({ ...figure, text: text.slice(figure.start, figure.end) }));
  take(figures().flatMap((figure) => (figure.currency ? { ...figure, kind: "money" } : [])));
  take(all(CODE, (code) => (isKnown(code) || /^[a-z]+\.[A-Z][a-z]+$/.test(code) ? undefined : kindOfCode(code))));
  take(figures().map((figure) => ({ ...figure, kind: /^\d{7,}$/.test(figure.text) ? "account" : "number" })));
  const words = rest;
  take(all(PUNCTUATION, (mark) => (/^[:：]/.test(mark) ? "colon" : /^[,，、،()—–-]/.test(mark) ? "comma" : "stop")));
  return { literals, lexicon, rest: words };
}

/** How many of a match's words stand together at its start. */
const headOf = ({ at }: Match): number => at.filter((position, index) => position === (at[0] ?? 0) + index).length;

function unitAt(text: string, words: (Word & Partial<Placed>)[], index: number, lexicon: Lexicon): [Unit, number] {
  const word = words[index] as Word & Partial<Placed>;
  if (word.kind) return [{ text: "", ...word, kind: word.kind, cues: [] }, 1];
  const isUnbroken = ({ at }: Match) => words.slice(index, at.at(-1)).every(({ kind }) => kind !== "stop");
  const [all = [], deeds = [], things = [], roles = [], numbers = []] = (
    ["cues", "deeds", "things", "roles", "numbers"] as const
  ).map((section) => lexicon.matches(section, words, index).filter(isUnbroken));
  // An answer to the turn before must not hide the words that it is made of, as "not yet" would hide "not".
  const cues = all.filter(({ tag }) => !ANSWERS.includes(tag));
  const standsAlone = ({ at, tag }: Match) =>
    at.length === 1 ||
    tag === "offer" ||
    tag === "instead" ||
    words[index + at.length]?.kind !== undefined ||
    !words[index + at.length] ||
    lexicon
      .matches("cues", words, index + at.length)
      .some(
        (next) =>
          ["and", "lead", "it", "about", "with"].includes(next.tag) &&
          next.tag !== "to" &&
          words[index + at.length]?.key !== "to",
      );
  const answers = all.filter((match) => ANSWERS.includes(match.tag) && standsAlone(match));
  const length = Math.max(1, ...[cues, deeds.slice(0, 1), things, roles, numbers].flat().map(headOf));
  const whole = (matches: Match[]) => matches.filter((match) => headOf(match) === length);
  const [[deed], [number]] = [whole(deeds), whole(numbers)];
  const end = words[index + length - 1]?.end ?? word.end;
  const unit: Unit = {
    start: word.start,
    end,
    text: text.slice(word.start, end),
    kind: "word",
    cues: [...whole(cues), ...answers].map(({ tag }) => tag),
    deed: deed?.tag as Deed | undefined,
    inflected: deed?.inflected,
    tail: deed?.at.slice(length).map((position) => words[position]?.start ?? 0),
    thing: whole(things)[0]?.tag,
    role: whole(roles)[0]?.tag,
    value: number && Number(number.tag),
  };
  return [unit, length];
}

/** Joins "two hundred fifty euros" into one sum. */
function withWordedNumbers(text: string, units: Unit[], lexicon: Lexicon): Unit[] {
  const joined: Unit[] = [];
  for (const unit of units) {
    const last = joined.at(-1);
    const [before, value] = [last?.kind === "word" ? last.value : undefined, unit.kind === "word" && unit.value];
    const currency = before && currencyOpening(text.slice(unit.start, unit.end + 8), lexicon);
    if (last && before && value) {
      const low = before % (value * 10);
      last.value = value >= 100 && low > 0 && low < value ? before - low + low * value : before + value;
    } else if (last && currency) Object.assign(last, { kind: "money", currency: currency.code });
    else joined.push(unit);
  }
  return joined;
}

/** "Her" and "that" are pronouns where no noun follows them. */
function settlePronouns(units: Unit[]): void {
  for (const [index, unit] of units.entries()) {
    if (!has(unit, "it") || !has(unit, "the")) continue;
    const next = units[index + 1];
    const isAlone =
      !next || ["stop", "comma"].includes(next.kind) || (has(next, "the", "it", "to", "and") && !next.thing);
    if (isAlone && !has(unit, "that")) unit.cues = unit.cues.filter((cue) => cue !== "the");
  }
}

/** A text as units, and its language. `usual` is the language of the turn before. */
export function unitsOf(text: string, usual?: Lexicon): { units: Unit[]; lexicon: Lexicon } {
  const { literals, lexicon, rest } = literalsIn(text, usual);
  const words = [...wordsIn(rest), ...literals.map((one) => ({ ...one, key: "" }))].sort((a, b) => a.start - b.start);
  const units: Unit[] = [];
  for (let index = 0; index < words.length; ) {
    const [unit, length] = unitAt(text, words, index, lexicon);
    units.push(unit);
    index += length;
  }
  if (lexicon.file.markers === "before") settlePronouns(units);
  return { units: withWordedNumbers(text, units, lexicon), lexicon };
}

export const has = (unit: Unit | undefined, ...cues: string[]): boolean =>
  unit !== undefined && cues.some((cue) => unit.cues.includes(cue));
