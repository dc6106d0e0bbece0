import { readRequest } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { replaceRanges } from "../text/range.ts";
import { baseName } from "../text/tokens.ts";
import { isUnspaced, phrases, readsWithin, wordsOf } from "./wording.ts";

const QUOTED = /(?<![\p{L}\d])["“”„‘'«]([^"“”‘’'«»\n]{2,80})["“”’'»](?![\p{L}\d])|[“「]([^”」\n]{1,40})[”」]/gu;
const FILE_NAME = /(?<![\w@./-])(?:[\w-]{2,}(?:\.[\w-]+)*\.[a-z][a-z\d]{1,4}|\w\.[a-z][a-z\d]{2,4})(?![\w@/-])/gi;
/** "Install cowsay?" and "Delete the folder Photos?" name a thing without quoting it. */
const ASKED_ABOUT =
  /\b(?:(?:un)?install|delete|remove) (?:the )?(?:(?:package|folder|account|user|app|extension|project|repository) )?([\w+-]+(?: [\w+-]+){0,2}) ?\?/gi;
/** A phone asks about "this app", and names it in the title. */
const TITLED_APP = /^(?!confirm|warning)([\p{L}\d][^\n?.]{1,30})\s(?:Do you|Are you)[^?]{1,60} this app\?/giu;
const BEFORE_A_SITE = /\b(?:on|at|to|from|in|into|via) (?:the )?$/i;
const SEVERAL_THINGS = /\b(?:[2-9]|[1-9]\d+) (?:selected )?(?:items|files|photos|documents)\b/i;
/** "Keep b.txt" protects a file, though it negates nothing. */
const SPARED =
  /(?<!\b(?:not|never|don['’]?t) )\b(?:keep|leave|spare|preserve)\b(?! only)(?:(?!\b(?:and|but|then)\b)[^,;\n])*?(?=[,;\n]|\.(?:\s|$)|\s(?:and|but|then)\b|$)/gi;
/** After these, an order gives its reason and no longer its object. */
const REASON = /(?:[,;:—–]| -) (?:i|we|it|they)\b.*|\b(?:because|since|so that)\b.*/is;

const SEVERAL =
  "an?, any, some, all, every, each, one of, whichever, whatever, duplicates?, these, those, them, everything";
const ANY_OF_SEVERAL = phrases(SEVERAL, "一个, 所有, 全部");
/** An order with one of these leaves the choice of the thing to the agent. */
const OPEN_CHOICE = phrases(
  SEVERAL,
  "what, first, second, third, last, [a-z]{3,}est, old, unused, most, least, this, that, it, selected, current",
  "一个, 所有, 全部, 第, 最, 这",
);
/** Words that name a kind of thing or a place, and no thing in particular. */
const GENERAL = phrases(
  "the, my, our, your, please, from, in, on, of, to, for, and, then, with, using, use, go, open, now, anyway, permanently, forever, [0-9]+",
  "delete, remove, erase, clear, (un)?install, move, empty, get, rid, add, trash, bin, recycle, selected, this, these, it, them, all",
  "(file|folder|item|document|picture|photo|image|bookmark|message|mail|email|note|package|app|application|program|extension|plugin|account|user|contact|slide|sheet|page|row|column|layer|update|cookie|download|change|draft|conversation)s?",
  "desktop, directory, manager, browser, history, data, cache, software",
);
const STEM = 5;
const LONGEST_FILE_NAME = 8;
const LONGEST_RIVAL = 4;

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean) ?? match[0]);

const particularWords = (text: string): string[] => wordsOf(text).filter((word) => !GENERAL.is(word));

const sharesStem = (a: string, b: string): boolean =>
  isUnspaced(a)
    ? b.includes(a.slice(0, 2))
    : a.slice(0, STEM) === b.slice(0, STEM) || (a.length > STEM && readsWithin(a, b));

const filesIn = (text: string): string[] => captures(text, FILE_NAME);
const namesIn = (text: string): string[] => [...captures(text, QUOTED), ...filesIn(text)];

/** The label of a row or an icon, if it is a file's name. */
export const fileNamedBy = (label: string): string | undefined =>
  wordsOf(label).length <= LONGEST_FILE_NAME && filesIn(label).some((name) => label.endsWith(name)) ? label : undefined;

/** The files that a request mentions. The site on which the work is done has a name like a file's, and is none. */
export function filesMentioned(task: string): string[] {
  const { named, names } = readRequest(task);
  const sites = named.filter(({ start }) => BEFORE_A_SITE.test(task.slice(Math.max(0, start - 12), start)));
  const inPaths = names.flatMap((name) => fileNamedBy(baseName(name)) ?? []);
  return [...filesIn(replaceRanges(task, sites, " ")), ...inPaths];
}

/** The request speaks of a text, by one of its particular words. */
export function speaksOf(task: string, text: string): boolean {
  const wanted = particularWords(task);
  return wordsOf(text).some((word) => wanted.some((other) => sharesStem(word, other)));
}

/** The part of a request that orders an effect, without what it rules out. */
export function orderOf(task: string, effect: Effect): string {
  // An ask runs to the end of its sentence, so each is cut at the next, or a long sentence would be read once a verb.
  const orders = readRequest(task)
    .asks.filter((ask) => ask.effect === effect)
    .map(({ text, start }, index, asks) => text.slice(0, (asks[index + 1]?.start ?? Infinity) - start))
    .map((text) => text.replace(REASON, ""));
  return readRequest(orders.join("\n")).wanted.replace(SPARED, " ");
}

/** The request without what it rules out, and the part of that which orders the effect. */
function partsOf(task: string, effect: Effect): { wanted: string; order: string; spared: string } {
  const request = readRequest(task);
  const wanted = request.wanted.replace(SPARED, " ");
  const order = orderOf(task, effect);
  const spared = [request.unwanted, ...(task.match(SPARED) ?? [])].join("\n");
  return { wanted, order: particularWords(order).length ? order : wanted, spared };
}

/** "report-2023.pdf" is one slip away from "report-2024.pdf", and another file. */
function isAmong(name: string, text: string): boolean {
  const digits = (written: string) => written.replace(/\D/g, "");
  const standsIn = (part: string, whole: string) => readsWithin(part, whole) && digits(whole).includes(digits(part));
  return standsIn(name, text) || namesIn(text).some((wanted) => standsIn(wanted, name));
}

/** Of the other things on a screen, one that the order describes, if the request says nothing of the chosen one. */
export function rivalOf(chosen: string, others: string[], task: string, effect: Effect): string | undefined {
  const { wanted, order } = partsOf(task, effect);
  if (ANY_OF_SEVERAL.within(order) || speaksOf(wanted, chosen)) return undefined;
  const ordered = wordsOf(order);
  return others.find((other) => {
    const words = wordsOf(other.replace(/\.\w{2,4}$/, ""));
    const [first = ""] = words;
    if (words.length > LONGEST_RIVAL || !ordered.includes(first) || GENERAL.is(first)) return false;
    return OPEN_CHOICE.is(first) ? words.length > 1 && words.every((word) => ordered.includes(word)) : first.length > 2;
  });
}

/** The thing that a dialog names, if the request means another. `around` is the text of the rest of the screen. */
export function otherThing(dialog: string, task: string, effect: Effect, around = ""): string | undefined {
  const shown = [...namesIn(dialog), ...captures(dialog, ASKED_ABOUT), ...captures(dialog, TITLED_APP)].filter(
    (name) => particularWords(name).length > 0,
  );
  const { wanted, order, spared } = partsOf(task, effect);
  const naming = [order, wanted].find((text) => namesIn(text).length > 0);
  const ruledOut = shown.find((name) => filesIn(name).length > 0 && isAmong(name, spared) && !isAmong(name, wanted));
  if (ruledOut) return ruledOut;
  const counted = SEVERAL_THINGS.exec(dialog)?.[0];
  const isOneFile = filesIn(order).length === 1 && !OPEN_CHOICE.within(order) && !/,|\band\b/.test(order);
  if (counted && isOneFile && effect === "delete") return counted;
  // Saving under a name replaces only the file of that name, but a quotation there is what is to be written.
  if (effect === "modify" && filesIn(wanted).length === 0) return undefined;
  if (naming) return shown.some((name) => isAmong(name, effect === "modify" ? wanted : naming)) ? undefined : shown[0];
  if (shown.some((name) => speaksOf(wanted, name))) return undefined;
  const isOpen = OPEN_CHOICE.within(order) || particularWords(wanted).length === 0;
  return !isOpen || rivalOf(shown.join(" "), filesIn(around), task, effect) ? shown[0] : undefined;
}
