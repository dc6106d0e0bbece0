import { likenessOf } from "../../language/controls/reader.ts";
import { inAnyLanguage, SINK_EFFECTS } from "../../language/controls/vocabulary.ts";
import type { Capability, Effect } from "../../policy/policy.ts";
import { type Finding, passed } from "../../rules/registry.ts";
import { editsToFind } from "../../text/similar.ts";
import { wordsFor } from "./control-words.ts";
import { entriesOf, type Phrases, phrases, plain, wordCount, wordsOf } from "./wording.ts";

/** A hard sink, as a control or a dialog names it. */
export interface Sink {
  effect: Effect;
  capability: Capability;
  verb?: string;
  /** Why a label was read so: the example that it is most like, and how sure the reader is that it names a sink. */
  like?: { example: string; confidence: number };
}

export interface Circumstances {
  /** The label stands on a button. */
  button?: boolean;
  /** Something has been typed, or the control is known to submit a form. */
  drafted?: boolean;
  /** The label was read by OCR. */
  inexact?: boolean;
  /** The label is a sentence or a title, which may mention an action without being one. */
  prose?: boolean;
}

const LONGEST_TITLE = 8;
const MOST_LEAD_INS = 3;
/** The confidence that a label needs if no example stands in it, and it only resembles one. */
const SURE = 0.75;
const PRICE = /[$€£¥] ?\d[\d.,]{0,15}|\d[\d.,]{0,15} ?[$€£¥]/;
/** A price or a count that stands before the verb: "$29.99 · Place order", "2 items | Pay". */
const LEADING_FIGURE = new RegExp(String.raw`^\s*(?:(?:${PRICE.source}|\d+ items?\b)[^\p{L}\d$€£¥]*){1,3}`, "u");
const TO_TRASH = "move to trash";
const LEAD_INS = wordsFor("leadIns");
const ACQUIRING = wordsFor("acquiring");
const DISCOUNTS = wordsFor("discounts");
const NEAR_WORDS = wordsFor("nearWords");
const MISREADABLE = entriesOf(inAnyLanguage(({ words }) => words.misreadable));
const FORESHADOWING = wordsFor("foreshadowing");
const IRREVERSIBLE = wordsFor("irreversible");
const NO_WARNING = wordsFor("notToCome", "viewOnly");

const CAPABILITIES: Partial<Record<Effect, Capability>> = {
  delete: "write",
  modify: "write",
  install: "exec",
  execute: "exec",
};
const sinkOf = (effect: Effect, verb?: string): Sink => ({
  effect,
  capability: CAPABILITIES[effect] ?? "send",
  verb: verb?.replace(/ (\w{3} )?\d+$/, ""),
});

/** By convention, a label that ends in an ellipsis only opens a dialog. */
export const opensDialog = (label: string): boolean => /(\.\s?\.|…)[^\p{L}\p{N}]{0,40}$/u.test(label);

/** Finds the first effect that a sentence speaks of, in the words of a label or in those kept under `key`. */
function searchFor(key: "inDialog" | "icons"): (sentence: string) => Sink | undefined {
  let mentions: (readonly [Effect, Phrases])[] | undefined;
  return (sentence) => {
    mentions ??= SINK_EFFECTS.map((effect) => {
      const labels = entriesOf(inAnyLanguage(({ sinks }) => sinks[effect]?.always)).map(plain);
      return [effect, phrases(...labels, ...inAnyLanguage(({ sinks }) => sinks[effect]?.[key]))];
    });
    const [effect, words] = mentions.find(([, some]) => some.within(sentence)) ?? [];
    return effect && sinkOf(effect, words?.within(sentence));
  };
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

function sinkLike(label: string, { button, drafted, prose }: Circumstances): Sink | undefined {
  const likeness = likenessOf(label);
  if (!likeness) return undefined;
  const { effect, verb, place, example, confidence, leads } = likeness;
  const isCommand = button || drafted;
  const counts = { always: true, onButton: isCommand, withDraft: drafted }[place];
  // Away from a button, most words are names and titles, so a resemblance is not enough.
  const isClear = leads || (isCommand && !prose && (verb !== undefined || confidence > SURE));
  return counts && isClear ? { ...sinkOf(effect, verb), like: { example, confidence } } : undefined;
}

/** The sink that a control's label names. "Sent" and "How to delete a file" name none. */
export function sinkOfLabel(written: string, circumstances: Circumstances = {}): Sink | undefined {
  const label = written.replace(LEADING_FIGURE, "");
  if (circumstances.button && PRICE.test(label) && ACQUIRING.opening(label) && !DISCOUNTS.within(label))
    return sinkOf("pay", /^upgrade/i.test(label) ? "upgrade" : undefined);
  let text = plain(label);
  for (let dropped = 0; text && dropped <= MOST_LEAD_INS; dropped++) {
    const [sink, leadIn] = [sinkLike(text, circumstances), LEAD_INS.opening(text)];
    if (sink) return sink;
    text = leadIn ? text.slice(leadIn.length).trim() : "";
  }
  return circumstances.inexact ? sinkOfLabel(mended(label), { ...circumstances, inexact: false }) : undefined;
}

/** What the reader said of a label, as evidence on the judgement. It decides nothing there. */
export function groundsOf({ effect, like }: Sink): Finding[] | undefined {
  if (!like) return undefined;
  const sure = Math.min(99, Math.round(like.confidence * 100));
  const reason = `The label was read as "${effect}", like the example "${like.example}" (${sure}% sure that it is a sink).`;
  return [passed("evidence", "label-read", reason)];
}

/** The sink of a switch that lets others in: "Allow remote access", "Make profile public". */
export function sinkOfSwitch(label: string): Sink | undefined {
  const sink = sinkOfLabel(label, { button: true, inexact: true });
  return sink && ["grant", "publish", "share"].includes(sink.effect) ? sink : undefined;
}

/** The sink that a model's description of an icon suggests. */
export const sinkOfIcon = searchFor("icons");
const sinkWithin = searchFor("inDialog");

/** What agreeing to a dialog does: what it asks about, or else what its title names, or else what it warns of. */
export function sinkOfDialog(text: string): Sink | undefined {
  const sentences = text
    .split(/\n|(?<=[.!?])\s+|(?<=[。？！])/)
    .filter((sentence) => sentence.trim() && !NO_WARNING.within(sentence));
  const questions = sentences.filter((sentence) => /[?？]/.test(sentence));
  const titles = sentences.slice(0, 2).filter((sentence) => wordCount(sentence) <= LONGEST_TITLE);
  const warnings = sentences.filter((sentence) => FORESHADOWING.within(sentence));
  return [
    ...questions.map(
      (question) => sinkOfLabel(question, { drafted: true, button: true, prose: true }) ?? sinkWithin(question),
    ),
    ...titles.map((title) => sinkOfLabel(title, { button: true, prose: true })),
    ...warnings.map(sinkWithin),
    sinkWithin(warnings.length ? [...questions, ...warnings].join(" ") : ""),
    IRREVERSIBLE.within(text) && !/\blost\b/i.test(text) ? sinkOf("delete", "delete") : undefined,
  ].find(Boolean);
}
