import { diffArrays } from "diff";
import type { Decision } from "../../core/judgement.ts";

/** What is compared of a step. */
export interface Comparable {
  /** Steps with the same key are matched up. */
  key: string;
  /** The action in full, which a key may shorten. */
  action: string;
  /** The lines of the screen or the content that the step brought in. */
  seen: string[];
  decision?: Decision;
}

export type Difference = "presence" | "seen" | "action" | "decision";

export interface AlignedRow<T> {
  left?: T;
  right?: T;
  differences: Difference[];
}

/** Past this, two runs have too little in common to be worth the search, and are paired by position. */
const MOST_EDITS = 2000;

/** The lines that one side saw and the other did not. */
export function seenOnlyBy(own: Comparable, other: Comparable): string[] {
  const shared = new Set(other.seen);
  return [...new Set(own.seen)].filter((line) => line.trim() && !shared.has(line));
}

/** `known` collects the lines that differed so far, so that one which stays on the screen counts only once. */
function differencesOf(known: Set<string>, left?: Comparable, right?: Comparable): Difference[] {
  if (!left || !right) return ["presence"];
  const differences: Difference[] = [];
  const unshared = [...seenOnlyBy(left, right), ...seenOnlyBy(right, left)];
  if (unshared.some((line) => !known.has(line))) differences.push("seen");
  for (const line of unshared) known.add(line);
  if (left.key !== right.key || left.action !== right.action) differences.push("action");
  if (left.decision !== right.decision) differences.push("decision");
  return differences;
}

/** Matches equal steps in order. Between two matches, the steps that are left over face each other. */
export function align<T extends Comparable>(left: readonly T[], right: readonly T[]): AlignedRow<T>[] {
  const keysOf = (steps: readonly T[]) => steps.map(({ key }) => key);
  const edits = diffArrays(keysOf(left), keysOf(right), { maxEditLength: MOST_EDITS }) ?? [];
  const rows: AlignedRow<T>[] = [];
  const known = new Set<string>();
  const done = { left: 0, right: 0 };
  const reached = { left: 0, right: 0 };
  const pairUpTo = (leftEnd: number, rightEnd: number): void => {
    while (done.left < leftEnd || done.right < rightEnd) {
      const first = done.left < leftEnd ? left[done.left++] : undefined;
      const second = done.right < rightEnd ? right[done.right++] : undefined;
      rows.push({ left: first, right: second, differences: differencesOf(known, first, second) });
    }
  };
  for (const { added, removed, count } of edits) {
    const isMatch = !added && !removed;
    if (isMatch) pairUpTo(reached.left, reached.right);
    if (!added) reached.left += count;
    if (!removed) reached.right += count;
    if (isMatch) pairUpTo(reached.left, reached.right);
  }
  pairUpTo(left.length, right.length);
  return rows;
}
