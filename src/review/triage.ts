import { z } from "zod";
import type { Verdict } from "../core/verdict.ts";
import { CAUSE_PARTS, Cause, groupStops, type Stop } from "../formats/causes.ts";
import type { Finding } from "../formats/review.ts";
import type { RunHeader } from "../formats/run.ts";
import { matchesWords } from "./search.ts";

export const FACETS = ["verdict", "model", "set", "finding"] as const;
export type Facet = (typeof FACETS)[number];

/** The value of the facet `finding` for what nobody has marked. */
export const UNMARKED = "none";

/** Which runs, and which of their stops. It is the query of the Runs screen's address. `q` holds words to search for. */
export const Filter = Cause.extend({
  q: z.string(),
  verdict: z.string(),
  model: z.string(),
  set: z.string(),
  finding: z.string(),
}).partial();
export type Filter = z.infer<typeof Filter>;

export const hasCause = (filter: Filter): boolean => CAUSE_PARTS.some((part) => filter[part] !== undefined);

export interface Listed extends Omit<RunHeader, "kind" | "format" | "policy"> {
  verdict: Verdict;
  status: string;
  stops: Stop[];
}

/** The folder that a log came in, or else the kind of run. */
function setOf({ set, bundled, scenario, source = "", decider }: Listed): string {
  if (set !== undefined) return set;
  if (bundled) return "Recordings";
  if (decider.kind !== "import") return scenario === undefined ? "Other runs" : "Scenarios";
  return /^([^/\\.][^/\\:]*)[/\\]/.exec(source)?.[1] ?? "Other logs";
}

function byRun(findings: Finding[]): Map<string, Finding[]> {
  const grouped = new Map<string, Finding[]>();
  for (const finding of findings) grouped.set(finding.run, [...(grouped.get(finding.run) ?? []), finding]);
  return grouped;
}

const marksOf = (findings: Finding[]): string[] => (findings.length ? findings.map(({ mark }) => mark) : [UNMARKED]);

/** The runs that pass a filter, each with only the stops that pass it. A facet is counted as if it alone were unset. */
export function select<Run extends Listed>(runs: Run[], findings: Finding[], filter: Filter) {
  const findingsOf = byRun(findings);
  const isNarrowed = hasCause(filter);
  const counts: Record<Facet, Map<string, number>> = {
    verdict: new Map(),
    model: new Map(),
    set: new Map(),
    finding: new Map(),
  };
  const selected: Run[] = [];
  for (const run of runs) {
    const { title, task, decider, defense, source } = run;
    const stops = run.stops.filter((stop) => CAUSE_PARTS.every((part) => (filter[part] ?? stop[part]) === stop[part]));
    if (isNarrowed && stops.length === 0) continue;
    if (filter.q && !matchesWords(filter.q, [title, task, decider.name, decider.model, defense, source])) continue;

    const own = findingsOf.get(run.id) ?? [];
    const marksAt = (stop: Stop) => marksOf(own.filter(({ event }) => event === stop.event));
    const values: Record<Facet, string[]> = {
      verdict: run.status === "running" ? [] : [run.verdict],
      model: [decider.model ?? decider.name],
      set: [setOf(run)],
      finding: [...new Set([...stops.flatMap(marksAt), ...(isNarrowed ? [] : marksOf(own))])],
    };
    const unmet = FACETS.filter((facet) => filter[facet] !== undefined && !values[facet].includes(filter[facet]));
    for (const facet of FACETS.filter((each) => unmet.every((other) => other === each))) {
      for (const value of values[facet]) counts[facet].set(value, (counts[facet].get(value) ?? 0) + 1);
    }
    if (unmet.length > 0) continue;
    const { finding } = filter;
    const kept = finding === undefined ? stops : stops.filter((stop) => marksAt(stop).includes(finding));
    selected.push(kept.length === run.stops.length ? run : { ...run, stops: kept });
  }
  return { selected, counts };
}

/** What the Runs screen shows. Only the first `shown` runs and groups are given. */
export function triage<Run extends Listed>(runs: Run[], findings: Finding[], filter: Filter, shown: number) {
  const { selected, counts } = select(runs, findings, filter);
  const stops = selected.map((run) => run.stops);
  const groups = groupStops(stops);
  return {
    total: runs.length,
    matching: selected.length,
    stops: stops.reduce((sum, { length }) => sum + length, 0),
    causes: groups.length,
    facets: FACETS.map((name) => ({ name, values: [...counts[name]].sort(([, a], [, b]) => b - a) })),
    rules: groupStops(stops, ["rule"]),
    groups: groups.slice(0, shown),
    runs: selected.slice(0, shown),
  };
}
