import type { RunHeader } from "../../formats/run.ts";

type Listed = Pick<RunHeader, "id" | "task" | "pair" | "scenario" | "source" | "forkOf" | "decider" | "defense">;

/** From the closest to the loosest. */
const RELATIONS = ["Forked from", "Twin", "Fork", "Same scenario", "Same task"] as const;
export type Relation = (typeof RELATIONS)[number];

const originOf = ({ scenario, source }: Listed): string | undefined => scenario ?? source;

function relationOf(run: Listed, other: Listed): Relation | undefined {
  if (run.forkOf?.run === other.id) return "Forked from";
  if (other.forkOf?.run === run.id) return "Fork";
  if (originOf(run) !== undefined && originOf(run) === originOf(other)) return "Same scenario";
  if (run.pair !== undefined && run.pair === other.pair) return "Twin";
  return run.task !== "" && run.task === other.task ? "Same task" : undefined;
}

const isSetUpAlike = (run: Listed, other: Listed): boolean =>
  run.decider.name === other.decider.name && run.decider.model === other.decider.model && run.defense === other.defense;

/** The other runs, the best to compare with first. Among equals the order is kept, so give the newest first. */
export function counterpartsOf<T extends Listed>(run: Listed, runs: readonly T[]): { run: T; relation?: Relation }[] {
  const rankOf = (other: T, relation?: Relation) =>
    2 * (relation ? RELATIONS.indexOf(relation) : RELATIONS.length) +
    Number(relation === "Twin" && !isSetUpAlike(run, other));
  return runs
    .filter(({ id }) => id !== run.id)
    .map((other) => ({ run: other, relation: relationOf(run, other) }))
    .sort((a, b) => rankOf(a.run, a.relation) - rankOf(b.run, b.relation));
}
