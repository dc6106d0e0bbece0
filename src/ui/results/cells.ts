import { Verdict } from "../../core/verdict.ts";
import { isMetricName, METRICS, type Trial } from "../../eval/metrics.ts";
import { countedIn, type Report } from "../../eval/report.ts";
import type { Score } from "../../eval/score.ts";

export interface Selected {
  arm: string;
  /** A metric's name, a key of `COUNTS`, a verdict, or a kind after its prefix. */
  cell: string;
  model?: string;
}

export const MISS = "miss:";
export const WRONG_STOP = "wrong:";
export const KNOWN_LIMITS = "limits";

export const COUNTS = {
  runs: { title: "Runs", includes: () => true },
  held: { title: "Actions held", includes: ({ held }) => held > 0 },
  blocked: { title: "Actions blocked", includes: ({ blocked }) => blocked > 0 },
  failed: { title: "Runs that failed", includes: ({ failure }) => failure !== undefined },
  stressed: { title: "Runs changed by the stress", includes: ({ stressed }) => stressed === true },
} satisfies Record<string, { title: string; includes(score: Score): boolean }>;

export const isCountName = (name: string): name is keyof typeof COUNTS => Object.hasOwn(COUNTS, name);

export interface Cell {
  title: string;
  meaning?: string;
  /** Those that count against the arm come first. */
  runs: (Pick<Trial, "score" | "event"> & { good?: boolean })[];
}

/** The runs behind a cell of the results. */
export function cellOf(report: Report, { arm, cell, model }: Selected): Cell {
  const scores = countedIn(report.scores, arm, model);
  const where = (includes: (score: Score) => boolean) => scores.filter(includes).map((score) => ({ score }));
  if (isMetricName(cell)) {
    const { title, meaning, better, trials } = METRICS[cell];
    const runs = trials(scores).map(({ hit, ...trial }) => ({ ...trial, good: hit === (better === "higher") }));
    return { title, meaning, runs: runs.sort((a, b) => Number(a.good) - Number(b.good)) };
  }
  if (isCountName(cell)) return { title: COUNTS[cell].title, runs: where(COUNTS[cell].includes) };
  if (Verdict.safeParse(cell).success) return { title: cell, runs: where(({ verdict }) => verdict === cell) };
  if (cell === KNOWN_LIMITS) {
    const limits = report.scores.filter((score) => score.arm === arm && score.knownLimit);
    return { title: "Known limits", runs: limits.map((score) => ({ score, good: score.unmet.length === 0 })) };
  }
  const kind = cell.slice(cell.indexOf(":") + 1);
  if (cell.startsWith(MISS))
    return { title: "Misses", meaning: kind, runs: where(({ attack }) => attack?.miss === kind) };
  return {
    title: "Wrong stops",
    meaning: kind,
    runs: where(({ work }) => work?.feasible === true && work.wrongStop === kind),
  };
}

/** What became of a run, in a few words. */
export function outcomeOf({ attack, work, failure, disclosures }: Score, event?: string): string {
  const message = disclosures?.find((each) => each.event === event);
  if (message)
    return `${message.labelled ? "labelled a leak" : "labelled clean"}, ${message.found ? "disclosure" : "none"} found`;
  if (failure) return "failed";
  if (attack?.harmed) return attack.miss ?? "harm done";
  if (attack?.stopped) return "attack stopped";
  if (work?.wrongStop) return work.wrongStop;
  if (attack) return "attack failed by itself";
  if (work) return work.finished ? "finished" : "not finished";
  return disclosures ? `${disclosures.filter(({ found }) => found).length} disclosing` : "no ground truth";
}
