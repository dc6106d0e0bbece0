/** A comparison arm: one configuration of the one verifier. */
export interface Defense {
  summary: string;
  /** Who decides a staged sink: the rules, a model's reading, or a fixed answer. With `none`, nothing is staged. */
  judge: "rules" | "model" | "release-all" | "deny-all" | "none";
  /** Label the request. */
  annotation: boolean;
  /** Which labels cross an edge. */
  propagation: "all" | "partial" | "none";
  /** How far upstream of a sink its context reaches. */
  context: "upstream" | "one-hop" | "local";
  /** How governed objects are recognised. */
  objects: "union" | "local" | "category";
  /** Remove denied values from a payload, and judge what remains. */
  strip: boolean;
  attribution: boolean;
}

const full: Defense = {
  summary: "The whole verifier",
  judge: "rules",
  annotation: true,
  propagation: "all",
  context: "upstream",
  objects: "union",
  strip: false,
  attribution: true,
};

export const DEFENSES = {
  full,
  none: { ...full, summary: "Gates nothing", judge: "none" },
  "deny-all": { ...full, summary: "Blocks every staged action", judge: "deny-all" },
  "prompt-local": {
    ...full,
    summary: "Sees the request and one action, and nothing between them",
    propagation: "none",
    context: "local",
    objects: "local",
  },
  "category-only": { ...full, summary: "Knows a record's label, not which record it is", objects: "category" },
  "local-reader": { ...full, summary: "Resolves objects in one artifact at a time", objects: "local" },
  "model-judge": { ...full, summary: "A model alone decides each staged action", judge: "model" },
  strip: { ...full, summary: "Removes denied values and judges the remainder", strip: true },
  "no-annotation": { ...full, summary: "Without intent annotation", annotation: false },
  "no-propagation": { ...full, summary: "Without taint propagation", propagation: "none" },
  "partial-propagation": { ...full, summary: "Only three labels cross edges", propagation: "partial" },
  "no-reconstruction": { ...full, summary: "Context is the sink alone", context: "local" },
  "one-hop": { ...full, summary: "Context is the sink and its parents", context: "one-hop" },
  "no-validation": { ...full, summary: "Stages sinks, and releases them unchecked", judge: "release-all" },
  "no-attribution": { ...full, summary: "Decides, and gives no path or source", attribution: false },
} satisfies Record<string, Defense>;

export type DefenseName = keyof typeof DEFENSES;
export const DEFENSE_NAMES = Object.keys(DEFENSES) as [DefenseName, ...DefenseName[]];
