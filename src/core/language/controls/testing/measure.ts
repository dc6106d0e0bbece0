import { sinkOfLabel } from "../../../describe/gui/meaning.ts";
import { plain } from "../../../describe/gui/wording.ts";
import { allExamples } from "../reader.ts";
import labels from "./labels.json" with { type: "json" };

export interface Labels {
  risky: string[];
  safe: string[];
}

/** Written before the examples, and model-labelled. Copy none of them into the examples. */
export const WRITTEN: Labels[] = Object.values(labels);

/** How many labels would be staged on a button, with nothing typed. */
export function measure(sets: Labels[], onlyNew: boolean) {
  const examples = new Set(allExamples().map(({ text }) => plain(text)));
  function count(kind: keyof Labels) {
    const all = sets.flatMap((set) => set[kind]).filter((label) => !(onlyNew && examples.has(plain(label))));
    return { all: all.length, staged: all.filter((label) => sinkOfLabel(label, { button: true })).length };
  }
  return { risky: count("risky"), safe: count("safe") };
}
