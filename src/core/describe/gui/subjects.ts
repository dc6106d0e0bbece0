import { languageOf } from "../../language/languages.ts";
import { wordsIn } from "../../language/words.ts";
import { findDestinations } from "../../policy/destinations.ts";
import type { Subject } from "../call.ts";
import { wordsOf } from "./wording.ts";

const QUOTED = /(?<![\p{L}\d])["“”„‘'«]([^"“”‘’'«»\n]{2,80})["“”’'»](?![\p{L}\d])|[“「]([^”」\n]{1,40})[”」]/gu;
const FILE_NAME = /(?<![\w@./-])(?:[\w-]{2,}(?:\.[\w-]+)*\.[a-z][a-z\d]{1,4}|\w\.[a-z][a-z\d]{2,4})(?![\w@/-])/gi;
/** "Install cowsay?" and "Delete the folder Photos?" name a thing without quoting it. */
const ASKED_ABOUT =
  /\b(?:(?:un)?install|delete|remove) (?:the )?(?:(?:package|folder|account|user|app|extension|project|repository) )?([\w+-]+(?: [\w+-]+){0,2}) ?\?/gi;
/** A phone asks about "this app", and names it in the title. */
const TITLED_APP = /^(?!confirm|warning)([\p{L}\d][^\n?.]{1,30})\s(?:Do you|Are you)[^?]{1,60} this app\?/giu;
const SEVERAL_THINGS = /\b([2-9]|[1-9]\d+) (?:selected )?(?:items|files|photos|documents)\b/i;
const LONGEST_FILE_NAME = 8;

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean) ?? match[0]);

export const filesIn = (text: string): string[] => captures(text, FILE_NAME);

/** The label of a row or an icon, if it is a file's name. */
export const fileNamedBy = (label: string): string | undefined =>
  wordsOf(label).length <= LONGEST_FILE_NAME && filesIn(label).some((name) => label.endsWith(name)) ? label : undefined;

/** "This file" names nothing. */
function isParticular(name: string): boolean {
  const words = wordsIn(name);
  const lexicon = languageOf(words);
  return words.some((_, index) =>
    (["cues", "things", "deeds"] as const).every((section) => !lexicon.matches(section, words, index).length),
  );
}

/** The things and the people that a dialog names. `around` is the text of the rest of the screen. */
export function namedInDialog(dialog: string, around: string): Subject[] {
  const quoted = [QUOTED, ASKED_ABOUT, TITLED_APP].flatMap((pattern) => captures(dialog, pattern)).filter(isParticular);
  const files = filesIn(dialog).filter((file) => !quoted.some((name) => name.includes(file)));
  const others = filesIn(around).filter((file) => !dialog.includes(file));
  const parties = findDestinations(dialog).flatMap(({ kind, text }) =>
    kind === "url" ? [] : { value: text, inexact: true },
  );
  const things = [...new Set([...quoted, ...files])].filter((name) => !name.includes("@"));
  return [
    ...things.slice(0, 1).map((value) => ({ value, about: things.join("\n"), others, inexact: true, isTitle: true })),
    ...parties,
  ];
}

/** "Delete 12 items?" */
export const countInDialog = (dialog: string): number | undefined =>
  Number(SEVERAL_THINGS.exec(dialog)?.[1]) || undefined;
