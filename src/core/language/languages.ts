import { Lexicon } from "./lexicon.ts";
import en from "./requests/en.json" with { type: "json" };
import type { Word } from "./words.ts";

/** Also the language of tool names, field names and commands. */
export const ENGLISH = new Lexicon(en);

export const LANGUAGES: readonly Lexicon[] = [ENGLISH];

const ENOUGH_TO_TELL = 80;

/** How many of the words a language knows. A verb counts double, since names and loan words are seldom verbs. */
function knownIn(lexicon: Lexicon, words: readonly Word[]): number {
  const weights = words.map(() => 0);
  for (const index of words.keys()) {
    for (const section of ["cues", "things", "deeds"] as const) {
      const [match] = lexicon.matches(section, words, index);
      const weight = section === "deeds" && !match?.inflected ? 1.5 : 1;
      for (const at of match?.at ?? []) weights[at] = Math.max(weights[at] ?? 0, weight);
    }
  }
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** The language that knows most of the words. `usual` wins a tie. */
export function languageOf(all: readonly Word[], usual = ENGLISH): Lexicon {
  const words = all.slice(0, ENOUGH_TO_TELL);
  let best = { lexicon: usual, known: knownIn(usual, words) };
  if (words.length > 5 && best.known > words.length * 0.6) return usual;
  for (const lexicon of LANGUAGES) {
    const known = knownIn(lexicon, words);
    if (known > best.known) best = { lexicon, known };
  }
  return best.lexicon;
}
