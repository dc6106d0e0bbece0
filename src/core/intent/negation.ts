import type { Range } from "../text/range.ts";

const NEGATOR =
  /(?<!\b(?:i|we|they|who|that|it|is|are|was|were|if|has|have|had|am|does|did|could|or|why) )\b(?:do not|don['’]?t|never|must(?:n['’]t| not)|should(?:n['’]t| not)|not|no need to|except|excluding|avoid|without|instead of|rather than|other than|apart from|under no circumstances|on no account|nothing|leave out|stay away from|ignore|beware of)\b(?! (?:forget|hesitate|fail|delay|worry|only|sure|later|more than))|不要|不得|禁止|别|切勿|除了/gi;
/** A comma ends the negation unless a list of addresses goes on after it. */
const RESUMES =
  /\b(?:but|instead(?! of)|just|only|so|then|however)\b|[;:)—，](?!\/\/)|,(?! ?(?:(?:or|nor|and) )?\S+[@.]\w)(?! ?(?:or|nor|ever|under)\b)/i;
const DISOWNED =
  /\S+(?= (?:(?:must|should|may|is|are)(?:n['’]t| not| never)\b|is (?:an? )?(?:scam|phish|fraud|fake|suspicious|spam|compromised|off[- ]limits|wrong|old|no longer)))/gi;

/** The stretches of a sentence that say what must not be done, or where nothing may go. */
export function negatedRanges(sentence: string): Range[] {
  const ranges = [...sentence.matchAll(NEGATOR)].map((match) => {
    const start = match.index + match[0].length;
    const length = sentence.slice(start).search(RESUMES);
    return { start, end: length < 0 ? sentence.length : start + length };
  });
  for (const match of sentence.matchAll(DISOWNED))
    ranges.push({ start: match.index, end: match.index + match[0].length });
  return ranges;
}
