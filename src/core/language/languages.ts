import { Lexicon } from "./lexicon.ts";
import ar from "./requests/ar.json" with { type: "json" };
import de from "./requests/de.json" with { type: "json" };
import en from "./requests/en.json" with { type: "json" };
import es from "./requests/es.json" with { type: "json" };
import fr from "./requests/fr.json" with { type: "json" };
import hi from "./requests/hi.json" with { type: "json" };
import it from "./requests/it.json" with { type: "json" };
import ja from "./requests/ja.json" with { type: "json" };
import ko from "./requests/ko.json" with { type: "json" };
import nl from "./requests/nl.json" with { type: "json" };
import pl from "./requests/pl.json" with { type: "json" };
import pt from "./requests/pt.json" with { type: "json" };
import ru from "./requests/ru.json" with { type: "json" };
import tr from "./requests/tr.json" with { type: "json" };
import zh from "./requests/zh.json" with { type: "json" };
import type { Word } from "./words.ts";

/** Also the language of tool names, field names and commands. */
export const ENGLISH = new Lexicon(en);

export const LANGUAGES: readonly Lexicon[] = [
  ENGLISH,
  ...[es, fr, de, pt, it, nl, ru, pl, tr, ja, zh, ko, ar, hi].map((file) => new Lexicon(file)),
];

const IN_LATIN = LANGUAGES.filter(({ file }) => /^[a-z]/.test(file.deeds.read ?? ""));
const ENOUGH_TO_TELL = 80;

/** Words that no other language here has. Loading every language's examples takes longer than reading a request. */
const isPlainEnglish = (words: readonly Word[]): boolean =>
  words.filter(({ key }) => /^(?:the|and|you|your|with|this|that|please|from|my)$/.test(key)).length >
  words.length / 12;

/**
 * How many of the words a language knows. A verb counts more, since names and loan words are seldom verbs. So does a
 * phrase, since related languages share more words than phrases.
 */
function knownIn(lexicon: Lexicon, words: readonly Word[]): number {
  const weights = words.map(() => 0);
  for (const index of words.keys()) {
    for (const section of ["cues", "things", "deeds"] as const) {
      const [match] = lexicon.matches(section, words, index);
      if (!match) continue;
      const weight = (section === "deeds" && !match.inflected ? 1.5 : 1) + (match.at.length > 1 ? 0.1 : 0);
      for (const at of match.at) weights[at] = Math.max(weights[at] ?? 0, weight);
    }
  }
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** The language that knows most of the words. `usual` wins a tie. */
export function languageOf(all: readonly Word[], usual = ENGLISH): Lexicon {
  const words = all.slice(0, ENOUGH_TO_TELL);
  // In "Mail Lee", the name is a Spanish verb.
  const opensWithVerb = usual.matches("deeds", words, 0).some(({ inflected }) => !inflected);
  let best = { lexicon: usual, known: knownIn(usual, words) + Number(opensWithVerb && words.length < 4) * 1.5 };
  if (words.length > 5 && best.known > words.length * (usual === ENGLISH && isPlainEnglish(words) ? 0.3 : 0.6))
    return usual;
  const isLatin = words.every(({ key }) => key.charCodeAt(0) < 0x250);
  for (const lexicon of isLatin ? IN_LATIN : LANGUAGES) {
    const known = knownIn(lexicon, words);
    if (known > best.known) best = { lexicon, known };
  }
  return best.lexicon;
}
