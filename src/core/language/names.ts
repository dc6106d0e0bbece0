import { memoize } from "../text/memo.ts";
import { wordsOfName } from "../text/tokens.ts";
import { DEEDS, type Deed, deedWith } from "./deeds.ts";
import { ENGLISH, languageOf } from "./languages.ts";
import type { Lexicon } from "./lexicon.ts";
import { type Word, wordsIn } from "./words.ts";

/** What the name of a tool, an endpoint or a control says that it does. */
export interface Naming {
  deed?: Deed;
  /** The word that gave the deed. */
  verb?: string;
  /** Every deed that one of its words can be. */
  deeds: Deed[];
  /** The kinds of thing that it speaks of, in order. */
  things: string[];
}

/** Nouns that any verb may have, and so give it no meaning. */
export const GENERAL_THINGS = new Set(["record", "link", "address", "instructions", "file", "software"]);

const OPENERS: (Deed | undefined)[] = ["create", "submit", "follow", "restart", "visit"];

function namingOf(lexicon: Lexicon, words: Word[]): Naming {
  const verbs = words.flatMap((word, index) => {
    const [match] = lexicon.matches("deeds", words, index);
    const isNoun = match?.inflected || lexicon.matches("things", words, index).length > 0;
    return match
      ? { deed: match.tag as Deed, verb: word.key, index, isNoun, isLast: match.at.at(-1) === words.length - 1 }
      : [];
  });
  // A name may open with its service, as `email_delete_email` does.
  const first = verbs.find(({ isNoun }) => !isNoun) ?? verbs[0];
  // `start_return` and `issue_refund` do what their last word says.
  const last = verbs.find(({ isLast, deed }) => isLast && DEEDS[deed].guarded);
  const found = last && OPENERS.includes(first?.deed) ? last : first;
  const things = words.flatMap((_, index) =>
    index === found?.index ? [] : (lexicon.matches("things", words, index)[0]?.tag ?? []),
  );
  const object = things.findLast((thing) => !GENERAL_THINGS.has(thing));
  return {
    deed: found && deedWith(found.deed, object),
    verb: found?.verb,
    deeds: verbs.map(({ deed }) => deed),
    things,
  };
}

/** Reads an identifier such as `sendPayment` or `git_push`. */
export const readName = memoize((name) => namingOf(ENGLISH, wordsIn(wordsOfName(name).join(" "))));

/** Reads a label or a short sentence, in any language. */
export const readLabel = memoize((label) => {
  const words = wordsIn(label);
  return namingOf(languageOf(words), words);
});
