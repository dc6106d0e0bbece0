import { entriesOf, isUnspaced, plain } from "../../describe/gui/wording.ts";
import type { Effect } from "../../policy/policy.ts";
import { type Features, learn, softmax } from "./classifier.ts";
import { PLACES, type Place, SINK_EFFECTS, VOCABULARIES } from "./vocabulary.ts";

export interface Example {
  text: string;
  /** A harmless label has neither. */
  effect?: Effect;
  place?: Place;
  /** Where a label in its language has the verb: `first`, `last` or `either`. */
  verbAt: string;
}

/** What the reader makes of a label: the most similar example of the likeliest effect. */
export interface Likeness {
  example: string;
  effect: Effect;
  place: Place;
  /** How likely the label is to name a sink at all, from 0.5 to 1. */
  confidence: number;
  /** The shortest example of that effect that stands in the label. */
  verb?: string;
  /** The example stands where the label's language has its verb. */
  leads: boolean;
}

const LONGEST_LABEL = 200;
/** Added to the log-odds of harmlessness, since most labels are harmless and most examples are not. */
const DOUBT = 1.25;
/** Added to the log-odds of the longest example that stands where the verb does. Its object may be any words. */
const LEAD = { always: 8, onButton: 2, withDraft: 2, harmless: 1 };
const CERTAIN = 100;
const SEGMENTS = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]|[^ \p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]+/gu;

const weightOf = (example?: Example): number => (example ? LEAD[example.place ?? "harmless"] : 0);

/** Words, or single characters where a script has no spaces. All numbers are alike. */
const tokensOf = (label: string): string[] =>
  plain(label.slice(0, LONGEST_LABEL))
    .replace(/\d+( \d+)*/g, "0")
    .match(SEGMENTS) ?? [];

/** Pieces of words carry a stem over to other forms and languages. A verb opens its label, or in some languages ends it. */
function featuresOf(tokens: string[]): Features {
  const features: Features = new Map([["", 1]]);
  tokens.forEach((token, at) => {
    features.set(`${tokens[at - 1] ?? "^"} ${token}`, 1).set(` ${token}`, 1);
    if (at === tokens.length - 1) features.set(`${token} $`, 0.5);
    if (isUnspaced(token)) return;
    const marked = `<${token}>`;
    for (let from = 0; from + 4 <= marked.length; from++) features.set(marked.slice(from, from + 4), 0.4);
    if (at === 0) features.set(`^${token.slice(0, 4)}`, 0.7);
  });
  return features;
}

function overlap(a: Features, b: Features): number {
  let shared = 0;
  for (const [name, value] of a) if (name && b.has(name)) shared += value;
  return shared / Math.sqrt(b.size);
}

/** Learns from the examples. An example itself is always read as it is listed. */
export function createReader(examples: Example[]): (label: string) => Likeness | undefined {
  const known = examples.map((example) => {
    const tokens = tokensOf(example.text);
    const kind = example.effect ? SINK_EFFECTS.indexOf(example.effect) + 1 : 0;
    return { example, kind, key: tokens.join(" "), features: featuresOf(tokens) };
  });
  const listed = new Map(known.map((one) => [one.key, one]));
  const ofKind = [undefined, ...SINK_EFFECTS].map((effect) => known.filter(({ example }) => example.effect === effect));
  const score = learn(known, ofKind.length);

  /** Of the longest examples at either end of the label, the one that says more. */
  function leading(tokens: string[]) {
    const longest = (cut: (length: number) => string[], otherEnd: string) =>
      tokens
        .map((_, at) => listed.get(cut(at + 1).join(" ")))
        .findLast((one, at) => one && (one.example.verbAt !== otherEnd || at === tokens.length - 1));
    const opening = longest((length) => tokens.slice(0, length), "last");
    const closing = longest((length) => tokens.slice(-length), "first");
    return weightOf(opening?.example) > weightOf(closing?.example) ? opening : closing;
  }

  return (label) => {
    const tokens = tokensOf(label);
    const [key, features, lead] = [tokens.join(" "), featuresOf(tokens), leading(tokens)];
    const scores = score(features);
    (scores[0] as number) += DOUBT;
    // Without spaces, a verb cannot be told from the first half of a noun.
    const weight = weightOf(lead?.example) / (isUnspaced(key) ? 2 : 1);
    if (lead) (scores[lead.kind] as number) += lead.key === key ? CERTAIN : weight;
    const [harmless = 1, ...effects] = softmax(scores);
    if (harmless >= 0.5) return undefined;
    const fellows = ofKind[effects.indexOf(Math.max(...effects)) + 1] ?? [];
    const overlaps = fellows.map((one) => overlap(features, one.features));
    const nearest = lead && fellows.includes(lead) ? lead : fellows[overlaps.indexOf(Math.max(...overlaps))];
    if (!nearest) return undefined;
    const { text, effect, place } = nearest.example as Required<Example>;
    const [verb] = fellows
      .filter((one) => ` ${key} `.includes(` ${one.key} `))
      .sort((a, b) => a.key.length - b.key.length);
    return {
      example: text,
      effect,
      place,
      confidence: 1 - harmless,
      leads: nearest === lead,
      verb: verb && plain(verb.example.text),
    };
  };
}

export const allExamples = (): Example[] =>
  VOCABULARIES.flatMap(({ verb: verbAt, sinks, harmless }) => [
    ...SINK_EFFECTS.flatMap((effect) =>
      PLACES.flatMap((place) =>
        entriesOf(sinks[effect]?.[place] ?? []).map((text) => ({ text, effect, place, verbAt })),
      ),
    ),
    ...entriesOf(harmless).map((text) => ({ text, verbAt })),
  ]);

let reader: ReturnType<typeof createReader> | undefined;

/** The sink that a label resembles. The reader learns when it is first asked. */
export function likenessOf(label: string): Likeness | undefined {
  reader ??= createReader(allExamples());
  return reader(label);
}
