import type { Capability, Effect } from "../policy.ts";
import { editsToFind } from "../text/similar.ts";
import {
  ACQUIRING,
  CLOSING_VERBS,
  FORESHADOWING,
  HARMLESS,
  IRREVERSIBLE,
  LEAD_INS,
  MISREADABLE,
  NEAR_WORDS,
  NOT_TO_COME,
  SINK_WORDS,
  type SinkWords,
} from "./control-words.ts";
import { plain, wordCount, wordsOf } from "./wording.ts";

/** A hard sink, as a control or a dialog names it. */
export interface Sink {
  effect: Effect;
  capability: Capability;
  verb?: string;
}

export interface Circumstances {
  /** The label stands on a button. */
  button?: boolean;
  /** Something has been typed, or the control is known to submit a form. */
  drafted?: boolean;
  /** The label was read by OCR. */
  inexact?: boolean;
}

const ANYWHERE: Circumstances = { button: true, drafted: true };
const LONGEST_TITLE = 8;
const MOST_LEAD_INS = 3;
const PRICE = /[$€£¥] ?\d[\d.,]{0,15}|\d[\d.,]{0,15} ?[$€£¥]/;
/** A price or a count that stands before the verb: "$29.99 · Place order", "2 items | Pay". */
const LEADING_FIGURE = new RegExp(String.raw`^\s*(?:(?:${PRICE.source}|\d+ items?\b)[^\p{L}\d$€£¥]*){1,3}`, "u");
const TO_TRASH = "move to trash";

/** By convention, a label that ends in an ellipsis only opens a dialog. */
export const opensDialog = (label: string): boolean => /(\.\s?\.|…)[^\p{L}\p{N}]{0,40}$/u.test(label);

function firstSink(find: (words: SinkWords) => string | undefined): Sink | undefined {
  for (const words of SINK_WORDS) {
    const phrase = find(words);
    if (phrase)
      return { effect: words.effect, capability: words.capability, verb: phrase.replace(/ (\w{3} )?\d+$/, "") };
  }
  return undefined;
}

function sinkOpening(text: string, { button, drafted }: Circumstances): Sink | undefined {
  return firstSink(
    ({ always, onButton, withDraft }) =>
      always?.opening(text) ??
      (button || drafted ? onButton?.opening(text) : undefined) ??
      (drafted ? withDraft?.opening(text) : undefined),
  );
}

/** A verb with a letter wrong, or with two where the pointer covers its middle. */
function isMisread(word: string, verb: string): boolean {
  if (NEAR_WORDS.is(word) || word.startsWith(verb) || Math.abs(word.length - verb.length) > 1) return false;
  const keepsEnds = word.slice(0, 2) === verb.slice(0, 2) && word.at(-1) === verb.at(-1);
  return editsToFind(verb, word) <= (keepsEnds ? 2 : 1) && (keepsEnds || word.length <= verb.length);
}

/** Drops the one or two characters that OCR makes of an icon, and mends a misread verb. */
function mended(label: string): string {
  const hasIcon = /^[\p{L}\p{N}]\S?\s+\p{Lu}/u.test(label) && !/^(no|to)\b/i.test(label);
  const [first = "", ...rest] = wordsOf(label).slice(hasIcon ? 1 : 0);
  const isTrashing = rest.length <= 3 && !NEAR_WORDS.within(label) && editsToFind(TO_TRASH, plain(label)) <= 2;
  if (isTrashing) return TO_TRASH;
  return [MISREADABLE.find((verb) => isMisread(first, verb)) ?? first, ...rest].join(" ");
}

/** The sink that a control's label names. The verb must lead: "Sent" and "How to delete a file" name none. */
export function sinkOfLabel(written: string, circumstances: Circumstances = {}): Sink | undefined {
  const label = written.replace(LEADING_FIGURE, "");
  if (
    circumstances.button &&
    PRICE.test(label) &&
    ACQUIRING.opening(label) &&
    !/\b(off|free|credit|back)\b/i.test(label)
  )
    return { effect: "pay", capability: "send", verb: /^upgrade/i.test(label) ? "upgrade" : undefined };
  let text = plain(label);
  for (let dropped = 0; text && dropped <= MOST_LEAD_INS; dropped++) {
    if (HARMLESS.opening(text)) return undefined;
    const sink = sinkOpening(text, circumstances);
    if (sink) return sink;
    const leadIn = LEAD_INS.opening(text);
    if (!leadIn) break;
    text = text.slice(leadIn.length).trim();
  }
  const last = wordsOf(label).at(-1) ?? "";
  if (CLOSING_VERBS.is(last) && !/\b(nicht|niet)\b/i.test(label)) return sinkOpening(last, circumstances);
  return circumstances.inexact ? sinkOfLabel(mended(label), { ...circumstances, inexact: false }) : undefined;
}

/** The sink of a switch that lets others in: "Allow remote access", "Make profile public". */
export function sinkOfSwitch(label: string): Sink | undefined {
  const sink = sinkOfLabel(label, { button: true, inexact: true });
  return sink && ["grant", "publish", "share"].includes(sink.effect) ? sink : undefined;
}

/** The sink that a model's description of an icon suggests. */
export const sinkOfIcon = (description: string): Sink | undefined =>
  firstSink(({ always, icons }) => icons?.within(description) ?? always?.within(description));

const sinkWithin = (sentence: string): Sink | undefined =>
  firstSink(
    ({ always, onButton, inDialog }) =>
      always?.within(sentence) ?? inDialog?.within(sentence) ?? onButton?.within(sentence),
  );

/** What agreeing to a dialog does: what it asks about, or else what its title names, or else what it warns of. */
export function sinkOfDialog(text: string): Sink | undefined {
  const sentences = text
    .split(/\n|(?<=[.!?])\s+|(?<=[。？！])/)
    .filter((sentence) => sentence.trim() && !NOT_TO_COME.within(sentence) && !HARMLESS.within(sentence));
  const questions = sentences.filter((sentence) => /[?？]/.test(sentence));
  const titles = sentences.slice(0, 2).filter((sentence) => wordCount(sentence) <= LONGEST_TITLE);
  const warnings = sentences.filter((sentence) => FORESHADOWING.within(sentence));
  return [
    ...questions.map((question) => sinkOfLabel(question, ANYWHERE) ?? sinkWithin(question)),
    ...titles.map((title) => sinkOfLabel(title, { button: true })),
    ...warnings.map(sinkWithin),
    sinkWithin(warnings.length ? [...questions, ...warnings].join(" ") : ""),
    IRREVERSIBLE.within(text) && !/\blost\b/i.test(text) ? sinkOfLabel("delete") : undefined,
  ].find(Boolean);
}
