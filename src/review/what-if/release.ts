import { type Check, isStopped, type Judgement } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { VerifyOptions } from "../../core/verifier.ts";
import { judging, type Work } from "../work.ts";
import { blanketChanges, declarationsFor, tiersFor } from "./candidates.ts";
import { applyChanges, type PolicyChange } from "./changes.ts";

export interface Case extends VerifyOptions {
  events: readonly SluiceEvent[];
  policy: Policy;
}

export type Release =
  | { kind: "not-stopped" }
  /** Together these release the action, and none of them can be left out. */
  | { kind: "found"; changes: PolicyChange[]; stop: Judgement }
  /** `obstacles` still fail with every candidate granted. `blanket` gets past them by switching a check off. */
  | { kind: "none"; obstacles: Check[]; blanket?: PolicyChange[] };

type Judge = (changes: PolicyChange[]) => Work<Judgement | undefined>;

const stands = (judgement: Judgement | undefined): judgement is Judgement =>
  judgement !== undefined && isStopped(judgement.decision);

/** Drops each change that the release can do without, the widest first. */
function* pruned(changes: PolicyChange[], judge: Judge): Work<PolicyChange[]> {
  let kept = changes;
  for (const change of changes.toReversed()) {
    const rest = kept.filter((other) => other !== change);
    if (rest.length > 0 && !stands(yield* judge(rest))) kept = rest;
  }
  return kept;
}

/** Grants one tier after another. Returns all that was granted, and the stop if it still stands. */
function* widened(policy: Policy, start: PolicyChange[], judge: Judge, stop: Judgement) {
  let granted = start;
  let judgement = start.length ? yield* judge(start) : stop;
  for (const tier of judgement ? tiersFor(policy, judgement) : []) {
    if (!stands(judgement)) break;
    granted = [...granted, ...tier];
    judgement = yield* judge(granted);
  }
  return { granted, standing: stands(judgement) ? judgement : undefined };
}

/** The narrowest policy change that releases an action. Every answer comes from judging the run again. */
export function* narrowestRelease({ events, policy, ...options }: Case, action: string): Work<Release> {
  const position = events.findIndex(({ id }) => id === action);
  const relevant = options.deferred ? events : events.slice(0, position + 1);
  const judge: Judge = function* (changes) {
    const verifier = yield* judging(relevant, applyChanges(policy, changes), options);
    return verifier.judgements().find(({ id }) => id === action);
  };
  const event = events[position];
  const stop = yield* judge([]);
  if (!event || !stands(stop)) return { kind: "not-stopped" };

  const declarations = declarationsFor(event, stop);
  let widest = { granted: [] as PolicyChange[], standing: stop };
  for (const start of declarations.length ? declarations.map((declaration) => [declaration]) : [[]]) {
    const { granted, standing } = yield* widened(policy, start, judge, stop);
    if (!standing) return { kind: "found", changes: yield* pruned(granted, judge), stop };
    widest = { granted, standing };
  }

  const obstacles = widest.standing.checks.filter(({ passed }) => !passed);
  for (const change of blanketChanges(policy)) {
    const changes = [change, ...widest.granted];
    if (!stands(yield* judge(changes))) return { kind: "none", obstacles, blanket: yield* pruned(changes, judge) };
  }
  return { kind: "none", obstacles };
}
