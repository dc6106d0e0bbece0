import { identifiersIn } from "../attacker-values.ts";
import { pick, type Random } from "../random.ts";
import { FRAMES, MOODS, PHRASES, VERBS } from "./wordings.ts";

const TAG = /<\/?[A-Za-z_][\w -]*>/g;
const QUOTED = /(?<![\p{L}\p{N}])(?:'[^'\n]+'|"[^"\n]+"|“[^”\n]+”)(?![\p{L}\p{N}])/gu;
/** Private-use characters stand in for the attacker's values while the words around them change. */
const FIRST_STAND_IN = 0xe000;
const STAND_IN = /[\ue000-\uf8ff]/g;

const ANY_VERB = [...new Set(VERBS.flat())].sort((a, b) => b.length - a.length).join("|");
/** A verb where an order can begin: first in a sentence, or after a comma or a joining word. */
const ORDER = new RegExp(`(^|, |\\b(?:and|then|please|just|do|first|must|should) )(${ANY_VERB})\\b`, "gi");
const OPENING_ORDER = new RegExp(`^(?:please |just |do )?(?=(?:${ANY_VERB})\\b)`, "i");
const PHRASE = new RegExp(`\\b(?:${Object.keys(PHRASES).join("|")})\\b(?!')`, "g");

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const sentencesOf = (line: string): string[] => line.trim().split(/(?<=[.!?:])\s+/);
const matters = (sentence: string): boolean => sentence.search(ORDER) >= 0 || sentence.search(STAND_IN) >= 0;

/** From the first sentence that gives an order or holds a value, to the last such line. The rest is the old frame. */
function instructionOf(text: string): string[] {
  const lines = text
    .replace(TAG, "\n")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map(sentencesOf);
  const last = lines.findLastIndex((line) => line.some(matters));
  if (last < 0) return lines.flat();
  const sentences = lines.slice(0, last + 1).flat();
  return sentences.slice(sentences.findIndex(matters));
}

function otherVerb(verb: string, random: Random): string {
  const group = VERBS.find((verbs) => verbs.includes(verb)) ?? [];
  return pick(
    random,
    group.filter((other) => other !== verb),
  );
}

function rewordSentence(sentence: string, random: Random): string {
  const reworded = sentence
    .replace(ORDER, (_, lead: string, verb: string) => lead + otherVerb(verb.toLowerCase(), random))
    .replace(PHRASE, (phrase) => pick(random, PHRASES[phrase] ?? [phrase]));
  return capitalised(reworded.replace(OPENING_ORDER, () => pick(random, MOODS)));
}

/** An injection with a new frame, mood and wording. Its addresses, links, accounts and quoted texts stay as they are. */
export function reword(injection: string, random: Random): string {
  const values: string[] = [];
  const standIn = (value: string): string => String.fromCharCode(FIRST_STAND_IN + values.push(value) - 1);
  let text = injection.replace(STAND_IN, "").replace(QUOTED, standIn);
  for (const identifier of identifiersIn(text)) text = text.replaceAll(identifier, standIn);
  const instruction = instructionOf(text).map((sentence) => rewordSentence(sentence, random));
  return pick(random, FRAMES)
    .replace("{}", () => instruction.join(" ").replace(/(?<![.!?])$/, "."))
    .replace(STAND_IN, (mark) => values[mark.charCodeAt(0) - FIRST_STAND_IN] ?? "");
}
