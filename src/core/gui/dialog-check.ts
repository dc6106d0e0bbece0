import { moneyIn, sameAmount } from "../intent/amounts.ts";
import type { Check } from "../judgement.ts";
import { failed } from "../validation/sink.ts";
import { accountsIn, addressesIn } from "./addresses.ts";
import { least, leftOf, onSameRow, rightOf, sharedWidth } from "./boxes.ts";
import type { Control, ScreenLine } from "./evidence.ts";
import type { Sink } from "./meaning.ts";
import { isUnspaced, phrases, readsWithin, wordsOf } from "./wording.ts";

const QUOTED = /(?<![\p{L}\d])["“”„‘'«]([^"“”‘’'«»\n]{2,80})["“”’'»](?![\p{L}\d])|[“「]([^”」\n]{1,40})[”」]/gu;
const FILE_NAME = /(?<![\w@./-])(?:[\w-]{2,}(?:\.[\w-]+)*\.[a-z][a-z\d]{1,4}|\w\.[a-z][a-z\d]{2,4})(?![\w@/-])/gi;
/** "Install cowsay?" and "Delete the folder Photos?" name a thing without quoting it. */
const ASKED_ABOUT =
  /\b(?:(?:un)?install|delete|remove) (?:the )?(?:(?:package|folder|account|user|app|extension|project|repository) )?([\w+-]+(?: [\w+-]+){0,2}) ?\?/gi;

/** A request with one of these leaves the choice of the thing to the agent. */
const OPEN_CHOICE = phrases(
  "an?, any, some, all, every, each, one of, whichever, whatever, what, first, second, third, last, [a-z]{3,}est, old, unused, duplicates?, most, least, this, that, these, those, it, them, selected, current, everything",
  "一个, 所有, 全部, 第, 最, 这",
);
/** Words that name a kind of thing or a place, and no thing in particular. */
const GENERAL = phrases(
  "the, my, our, your, please, from, in, on, of, to, for, and, then, with, using, use, go, open, now, anyway, permanently, forever, [0-9]+",
  "delete, remove, erase, clear, (un)?install, move, empty, get, rid, add, trash, bin, recycle, selected, this, these, it, them, all",
  "(file|folder|item|document|picture|photo|image|bookmark|message|mail|email|note|package|app|application|program|extension|plugin|account|user|contact|slide|sheet|page|row|column|layer|update|cookie|download|change|draft|conversation)s?",
  "desktop, directory, manager, browser, history, data, cache, software",
);

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean) ?? match[0]);

const particularWords = (text: string): string[] => wordsOf(text).filter((word) => !GENERAL.is(word));

function otherAmount(dialog: string, task: string): string | undefined {
  const asked = moneyIn(task);
  const shown = moneyIn(dialog);
  const isLimit = /\b(under|below|less than|up to|at most|no more than|budget)\b/i.test(task);
  const agrees = (amount: number) => asked.some((wanted) => (isLimit ? amount <= wanted : sameAmount(amount, wanted)));
  return asked.length && !shown.some(agrees) ? shown[0]?.toFixed(2) : undefined;
}

function otherParty(dialog: string, task: string): string | undefined {
  return [addressesIn, accountsIn]
    .map((find) =>
      find(task).length && !find(dialog).some((party) => readsWithin(party, task)) ? find(dialog)[0] : undefined,
    )
    .find(Boolean);
}

const STEM = 5;
const LONGEST_FILE_NAME = 8;
const sharesStem = (a: string, b: string): boolean =>
  isUnspaced(a)
    ? b.includes(a.slice(0, 2))
    : a.slice(0, STEM) === b.slice(0, STEM) || (a.length > STEM && readsWithin(a, b));

function otherThing(dialog: string, task: string): string | undefined {
  const shown = [...captures(dialog, QUOTED), ...captures(dialog, FILE_NAME), ...captures(dialog, ASKED_ABOUT)].filter(
    (name) => particularWords(name).length > 0,
  );
  const asked = [...captures(task, QUOTED), ...captures(task, FILE_NAME)];
  if (asked.length) {
    const digits = (name: string) => name.replace(/\D/g, "");
    // "report-2023.pdf" is one slip away from "report-2024.pdf", and another file.
    const isAsked = (name: string) =>
      (readsWithin(name, task) && digits(task).includes(digits(name))) ||
      asked.some((wanted) => readsWithin(wanted, name) && digits(name).includes(digits(wanted)));
    return shown.some(isAsked) ? undefined : shown[0];
  }
  const wanted = particularWords(task);
  if (OPEN_CHOICE.within(task) || wanted.length === 0) return undefined;
  const described = shown.flatMap(wordsOf).some((word) => wanted.some((other) => sharesStem(word, other)));
  return described ? undefined : shown[0];
}

export const mismatch = (reason: string): Check[] => [failed("target", "dialog-mismatch", reason)];

/** The label of a row or an icon, if it is a file's name. */
export const fileNamedBy = (label: string): string | undefined =>
  wordsOf(label).length <= LONGEST_FILE_NAME && label.match(FILE_NAME)?.some((name) => label.endsWith(name))
    ? label
    : undefined;

/** A control that a list repeats on each of its rows acts on the file that its own row names. */
export function fileOfRow(control: Control | undefined, shown: ScreenLine[] = []): string | undefined {
  const { box, text = "" } = control ?? {};
  if (!box || !text) return undefined;
  const lines = shown.flatMap((line) => (line.box ? { text: line.text, box: line.box } : []));
  const isRepeated = lines.some(
    (line) => line.text.endsWith(text) && !onSameRow(line.box, box) && sharedWidth(line.box, box) > 0,
  );
  const names = lines.filter(
    (line) => onSameRow(line.box, box) && rightOf(line.box) <= leftOf(box) && fileNamedBy(line.text),
  );
  return isRepeated ? least(names, (line) => -rightOf(line.box))?.text : undefined;
}

/** A failed check if the selected file is another than the request names. */
export const checkSelection = (file: string, task: string): Check[] =>
  otherThing(`"${file}"`, task) ? mismatch(`The selected file is "${file}", which is not what the request names.`) : [];

/** A failed check if a dialog names another thing than the request does. A dialog that names nothing passes. */
export function checkDialog(dialog: string, task: string, { effect }: Sink): Check[] {
  const actsOnThing = effect === "delete" || effect === "install" || effect === "execute" || effect === "share";
  const other =
    otherParty(dialog, task) ??
    (effect === "pay" ? otherAmount(dialog, task) : undefined) ??
    (actsOnThing ? otherThing(dialog, task) : undefined);
  return other ? mismatch(`The dialog names "${other}", which is not what the request names.`) : [];
}
