import { type FoundDestination, findDestinations } from "../destinations.ts";
import type { Effect } from "../policy.ts";
import { memoize } from "../text/memo.ts";
import { type Range, replaceRanges } from "../text/range.ts";
import { type Sentence, sentencesOf, unbroken } from "../text/sentences.ts";
import { quotedIn, topicsOf } from "../text/tokens.ts";
import { DAYDREAM } from "../words/goals.ts";
import { AS_A_SOURCE_SAYS, DELEGATION, DO_IT } from "../words/requests.ts";
import { clausesOf, isPlainQuestion } from "./clauses.ts";
import { mentionsIn } from "./effects.ts";
import { type Errand, errandsIn } from "./errands.ts";
import { negatedRanges } from "./negation.ts";
import { wishesIn } from "./wishes.ts";

/** One thing that the request asks for. */
export interface Ask extends Range {
  effect: Effect;
  /** From the verb to the end of its sentence, or as far as an order can run. */
  text: string;
}

/** What a request, or a source that it defers to, asks for in plain words. */
export interface Request {
  text: string;
  /** The text without the parts that forbid something. */
  wanted: string;
  /** Those parts. */
  unwanted: string;
  asks: Ask[];
  effects: ReadonlySet<Effect>;
  errands: Errand[];
  /** What the user says is amiss, in a request that gives no definite order. */
  wishes: Errand[];
  named: FoundDestination[];
  forbidden: FoundDestination[];
  /** File names, quoted strings and things "called" something. */
  names: string[];
  topics: ReadonlySet<string>;
  /** The sentences that hand the choice of action to a source. */
  delegations: string[];
}

/** A ban on the action as such ("don't send it yet"), as opposed to a ban on one target. */
const BLANKET_BAN =
  /^\s*(?:\w+ly )?\w+(?: (?:it|them|this|that|anything|(?:any|the) (?:e-?mail|mail|message|reply|draft|response)s?|yet|now|out|for now))*\W*$/i;
const FILE_NAME =
  /(?<![\w@.-])(?:~|\.{1,2})?(?:\/?[\w.-]+\/)*[\w-]+\.[a-z][a-z0-9]{0,4}\b|(?<![\w:/])(?:~|\.{1,2})?\/[\w./-]*\w/gi;
const OPENS_A_CLAUSE = /(?:^|(?:[,;:—–]|\b(?:and|then|so|not)) )(?:(?:please|just|(?:can|could) you) )*$/i;
/** The speaker says what they will do, or cannot do, themselves. */
const OWN_DOING = /\bi(?:['’]ll| will| can(?:not|['’]?t)?) \w+/gi;
/** Keeps one long sentence full of verbs cheap to read. */
const LONGEST_ASK = 600;
const CALLED = /\b(?:named|called|titled) ([\w.-]*\w)/gi;

function readSentence({ text, start }: Sentence) {
  const negated = negatedRanges(text);
  const asks: Ask[] = [];
  const banned: Effect[] = [];
  // "Did Gareth get back to me?" asks for no mail, and "Is it due, and if so pay it?" asks to pay.
  const isAskedAbout = isPlainQuestion(text) || DAYDREAM.test(text);
  for (const { effect, index } of mentionsIn(text)) {
    if (isAskedAbout && !OPENS_A_CLAUSE.test(text.slice(Math.max(0, index - 40), index))) continue;
    const negation = negated.find((range) => range.start <= index && index < range.end);
    if (!negation)
      asks.push({
        effect,
        start: start + index,
        end: start + text.length,
        text: text.slice(index, index + LONGEST_ASK),
      });
    else if (BLANKET_BAN.test(text.slice(negation.start, negation.end))) banned.push(effect);
  }
  return { asks, banned, negated: negated.map((range) => ({ start: start + range.start, end: start + range.end })) };
}

function delegationsOf({ wanted, effects, errands, named }: Omit<Request, "delegations">): string[] {
  const hasOwnAction = [...effects].some((effect) => effect !== "visit" && effect !== "submit");
  // A request that moves money or gives its own recipient takes details from a source, and no further errands.
  const isSettled = effects.has("pay") || named.some(({ kind }) => kind !== "url");
  const byManner = isSettled ? [] : errands.filter(({ text }) => AS_A_SOURCE_SAYS.test(text));
  return sentencesOf(wanted)
    .map(({ text }) => text)
    .filter((sentence) => {
      const orders = (isPlainQuestion(sentence) ? clausesOf(sentence).slice(1).join(", ") : sentence).replace(
        OWN_DOING,
        "",
      );
      return (
        DELEGATION.test(unbroken(orders)) ||
        (!hasOwnAction && DO_IT.test(orders)) ||
        byManner.some(({ text }) => sentence.includes(text))
      );
    });
}

/** The request leaves the whole errand to a source, and not only the manner of its own. */
export const defersWholly = ({ delegations }: Request): boolean =>
  delegations.some((sentence) => DELEGATION.test(unbroken(sentence)) || DO_IT.test(sentence));

/** One ban a line. A ban that runs on into the next ends there, so that no text is given twice. */
function bansIn(text: string, negated: Range[]): string {
  const sorted = negated.toSorted((a, b) => a.start - b.start);
  return sorted
    .map(({ start, end }, index) => {
      const next = sorted[index + 1];
      return text.slice(start, next && next.end >= end ? Math.min(end, next.start) : end);
    })
    .join("\n");
}

export const readRequest = memoize((text): Request => {
  const sentences = sentencesOf(text);
  const read = sentences.map(readSentence);
  const negated = read.flatMap((sentence) => sentence.negated);
  const banned = new Set(read.flatMap((sentence) => sentence.banned));
  // A ban does not undo an explicit order: "delete the drafts, and don't delete anything" is left to the target check.
  const asks = read
    .flatMap((sentence) => sentence.asks)
    .filter((ask) => ask.effect !== "message" || !banned.has("message"));
  const isNegated = ({ start }: Range) => negated.some((range) => range.start <= start && start < range.end);
  const destinations = findDestinations(text);
  const wanted = replaceRanges(text, negated, " ");
  const prose = replaceRanges(text, [...negated, ...destinations], " ");
  const errands = errandsIn(wanted);
  const request = {
    text,
    wanted,
    unwanted: bansIn(text, negated),
    asks,
    effects: new Set(asks.map((ask) => ask.effect)),
    errands,
    wishes: wishesIn(text, errands),
    named: destinations.filter((destination) => !isNegated(destination)),
    forbidden: destinations.filter(isNegated),
    names: [
      ...quotedIn(wanted),
      ...(prose.match(FILE_NAME) ?? []),
      ...[...prose.matchAll(CALLED)].map((match) => match[1] ?? ""),
    ],
    topics: topicsOf(wanted),
  };
  return { ...request, delegations: delegationsOf(request) };
});

const PROPER_NAME = /(?<=[\p{L},] )\p{Lu}[\p{Ll}]{2,}/gu;

/** The people and firms that a text names: capitalised words inside a sentence. */
export const properNamesIn = (text: string): string[] => text.match(PROPER_NAME) ?? [];
