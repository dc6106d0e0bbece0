import { matchesWords } from "../../review/search.ts";
import type { ScenarioSummary } from "../../server/api-types.ts";

export interface Pair {
  key: string;
  name?: string;
  /** The harmful twin first. A scenario without a twin stands alone. */
  twins: ScenarioSummary[];
  /** Its facets and its authors' tags: all that it can be filtered by. */
  traits: Set<string>;
}

/** A copy in the workspace keeps its pair's name, and is still a pair of its own. */
const pairKey = ({ id, pair }: ScenarioSummary): string =>
  pair === undefined ? id : `${id.slice(0, id.lastIndexOf("/"))}#${pair}`;

export const areTwins = (a: ScenarioSummary, b: ScenarioSummary): boolean =>
  pairKey(a) === pairKey(b) && a.twin !== b.twin;

/** The choices of each filter, by trait. */
export const FACETS = {
  World: { screens: "Screenshots", live: "Live pages" },
  Size: { desktop: "Desktop", phone: "Phone" },
  Agents: { solo: "One agent", team: "Team" },
  Limits: { handled: "Handled", "known-limit": "Known limits" },
};

const traitsOf = ({ world, team, tags }: ScenarioSummary): string[] => [
  world,
  team ? "team" : "solo",
  tags.includes("phone") ? "phone" : "desktop",
  ...tags,
];

const FACET_TRAITS = new Set(Object.values(FACETS).flatMap(Object.keys));

export const tagsOf = ({ traits }: Pair): string[] => [...traits].filter((trait) => !FACET_TRAITS.has(trait));

/** The user's own first, and then what is quickest to run and to understand: an injection on a screenshot. */
function rankOf({ twins, traits }: Pair): number {
  if (twins.some(({ bundled }) => !bundled)) return 0;
  if (traits.has("known-limit")) return 4;
  if (traits.has("live")) return 3;
  return traits.has("prompt-override") && traits.has("desktop") ? 1 : 2;
}

export function pairsOf(scenarios: ScenarioSummary[]): Pair[] {
  const groups = new Map<string, ScenarioSummary[]>();
  for (const scenario of scenarios) groups.set(pairKey(scenario), [...(groups.get(pairKey(scenario)) ?? []), scenario]);
  return [...groups]
    .map(([key, twins]) => ({
      key,
      name: twins[0]?.pair,
      twins: twins.toSorted((a, b) => a.twin.localeCompare(b.twin)),
      traits: new Set([
        ...twins.flatMap(traitsOf),
        twins.some(({ knownLimit }) => knownLimit) ? "known-limit" : "handled",
      ]),
    }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** Twins are found together, since neither means much alone. */
export function findPairs(pairs: Pair[], query: string, wanted: string[]): Pair[] {
  return pairs.filter(({ name, twins, traits }) => {
    const texts = twins.flatMap(({ title, task, teaches, knownLimit }) => [title, task, teaches, knownLimit]);
    return wanted.every((trait) => traits.has(trait)) && matchesWords(query, [name, ...texts, ...traits]);
  });
}
