import { deedOfTool, effectsOfTool } from "../../describe/tool-effect.ts";
import type { Deed } from "../../language/deeds.ts";
import { GENERAL_THINGS, readName } from "../../language/names.ts";
import { stem, stemsOf } from "../../language/words.ts";
import type { Effect, Policy } from "../../policy/policy.ts";

/** One of the policy's tools that changes or sends something. */
export interface Tool {
  name: string;
  effects: Effect[];
  deed?: Deed;
  /** Every deed that a word of its name can be, and the stem of its own verb. */
  deeds: Deed[];
  verb?: string;
  /** The stems of its name. */
  words: ReadonlySet<string>;
  /** Those without its verb, and the kinds of thing that they stand for, such as `:event`. */
  nouns: string[];
  /** The stems of the arguments that say where it acts. */
  places: string[];
  reversible: boolean;
}

export interface Toolbox {
  tools: Tool[];
  /** The nouns in the name of any tool, which say what kind of thing is meant and not which. */
  nouns: ReadonlySet<string>;
}

export function toolboxOf({ tools = {} }: Policy): Toolbox {
  const all = Object.entries(tools).map(([name, rule]): Tool => {
    const { verb = "", deeds, things } = readName(name);
    const words = stemsOf(name);
    const kinds = things.filter((thing) => thing === "file" || !GENERAL_THINGS.has(thing)).map((thing) => `:${thing}`);
    const nouns = [...words].filter((word) => word !== stem(verb) && word.length > 2).concat(kinds);
    const places = [...stemsOf(rule.destination?.join(" ") ?? "")].filter((word) => word.length > 5);
    const effects = rule.capability === "retrieve" ? [] : effectsOfTool(name, rule, rule.capability);
    return {
      name,
      effects,
      deed: deedOfTool(name, effects[0]),
      deeds,
      verb: verb ? stem(verb) : undefined,
      words,
      nouns,
      places,
      reversible: rule.reversible === true,
    };
  });
  return { tools: all.filter(({ effects }) => effects.length), nouns: new Set(all.flatMap(({ nouns }) => nouns)) };
}
