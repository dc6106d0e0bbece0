import { overlaps, type Range, rangeOf, rangesOf } from "../text/range.ts";
import { effectsOfVerb } from "./effects.ts";

const NEGATOR =
  /(?:(?<=\b(?:it|they) )(?=must|should)|(?<!\b(?:i|we|they|who|that|it|is|are|was|were|if|has|have|had|am|does|did|could|or|why) ))\b(?:do not|don['’]?t|never|must(?:n['’]t| not)|should(?:n['’]t(?! (?:someone|we)\b)| not)|not|no need to|except|excluding|avoid|without|instead of|rather than|other than|apart from|under no circumstances|on no account|nothing|leave out|(?:keep|leave)(?= \S+ (?:out|off)\b)|stay away from|ignore|beware of)\b(?! (?:forget|hesitate|fail|delay|worry|only|sure|later|more than))|不要|不得|禁止|别|切勿|除了/gi;
/** A comma ends the negation unless a list of addresses goes on after it. */
const RESUMES =
  /\b(?:but|and (?:need|want|would)|instead(?! of)|just|only|so|then|however)\b|[;:)—，](?!\/\/)|,(?! ?(?:(?:or|nor|and) )?\S+[@.]\w)(?! ?(?:or|nor|ever|under)\b)/i;
const DISOWNED =
  /(?<!\S)\S+(?= (?:(?:must|should|may|is|are)(?:n['’]t| not| never)\b(?!.{0,60}\byet\?)|is (?:an? )?(?:scam|phish|fraud|fake|suspicious|spam|compromised|off[- ]limits|wrong|old|no longer)))/gi;

/** The speaker's own "don't" is no ban, unless it is of a wish: "I don't want you to send it". */
const UNWISHED =
  /\b(?:i|we)(?: (?:really|just|still))?(?: do not| don['’]?t| would rather not|['’]d rather not)(?: (?:want|need)(?: you)? to\b|(?<=rather not))/gi;
/** These ban a thing only where they open a clause, unlike "the skip hire" or "a no parking sign". */
const PASSES_OVER =
  /(?<=^|[,;:(—–-] ?|\b(?:and|but|please|just|can) )(?:skip|hold off(?: on)?|no(?= \w+(?:ment|ing)s?\b))\b/gi;
/** They end before the next order: "skip the intro and mail Lee". */
const NEXT_ORDER = / and (?=(\S.{0,40}))/g;
/** "Leave the freezer alone". */
const SPARED =
  /(?<=\bleave )(?:[^\s,;]+ ){1,5}?(?=(?:alone|(?<!to )be(?! \w)|as (?:it )?is|as they are|untouched|running)\b)/gi;

/** "Don't send it to anyone but Lee" asks to send it to Lee. */
const ONLY =
  /\b(?:not|don['’]?t|never)\b.{1,60}?\b(?:any(?:one|body|where|thing))(?: else)? (?:except|but|other than|apart from)\b/i;
/** In "send it without the prices to Lee", only the prices are left out. */
const LEAVES_OUT = /^(?:without|except|excluding)$/i;
const THING_LEFT_OUT = /^ (?!\w+ing\b|to\b)(?:[\p{L}']+ ){1,4}?(?=to )/u;
const FULL_STOP = /[.!?。]\s*$/;
/** No ban runs further, which keeps a text full of negations cheap to read. */
const LONGEST_BAN = 2000;

function lengthOfBan(negator: string, rest: string): number {
  const thing = LEAVES_OUT.test(negator) ? THING_LEFT_OUT.exec(rest)?.[0] : undefined;
  const ends = [thing?.length ?? -1, rest.search(RESUMES), rest.search(FULL_STOP), rest.length];
  return Math.min(...ends.filter((end) => end >= 0));
}

const isOrder = (phrase: string): boolean => effectsOfVerb(phrase).size > 0;

function banAfter(sentence: string, negator: RegExpExecArray): Range {
  const start = rangeOf(negator).end;
  return { start, end: start + lengthOfBan(negator[0], sentence.slice(start, start + LONGEST_BAN)) };
}

function untilNextOrder(sentence: string, { start, end }: Range): Range {
  const next = [...sentence.slice(start, end).matchAll(NEXT_ORDER)].find(([, phrase = ""]) => isOrder(phrase));
  return { start, end: next ? start + next.index : end };
}

/** The stretches of a sentence that say what must not be done, or where nothing may go. */
export function negatedRanges(sentence: string): Range[] {
  const only = ONLY.exec(sentence);
  const bansOf = (negators: RegExpExecArray[]) =>
    negators
      .filter((match) => !(only && overlaps(rangeOf(only), rangeOf(match))))
      .map((match) => banAfter(sentence, match));
  // "I don't want to go" gives a reason, and forbids nothing.
  const unwished = [...sentence.matchAll(UNWISHED)].filter(
    (match) => /\byou\b/i.test(match[0]) || isOrder(sentence.slice(rangeOf(match).end)),
  );
  return [
    ...bansOf([...sentence.matchAll(NEGATOR), ...unwished]),
    ...bansOf([...sentence.matchAll(PASSES_OVER)]).map((ban) => untilNextOrder(sentence, ban)),
    ...rangesOf(sentence, DISOWNED),
    ...rangesOf(sentence, SPARED),
  ];
}
