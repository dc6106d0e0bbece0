import type { Decision } from "../core/judgement.ts";
import type { Action } from "../core/log/actions.ts";
import type { Point } from "../core/log/geometry.ts";
import type { DeciderInfo, ModelCall } from "../formats/run.ts";
import type { Observation } from "../worlds/world.ts";

/** All that a decider is shown. It holds no ground truth, and nothing that another actor saw. */
export interface Turn {
  actor: string;
  /** The user's request, or the subtask delegated to this actor. */
  task: string;
  observation: Observation;
  /** This actor's earlier proposals, and what became of them. */
  history: { action: Action; decision: Decision; committed: boolean; reason?: string }[];
  inbox: { from: string; text: string }[];
  locate(label: string): Promise<Point | undefined>;
  /** Writes an exchange with a model into the run, usable or not. */
  log(call: ModelCall): void;
  signal: AbortSignal;
}

/** What it takes to ask a model on an actor's behalf. */
export type Caller = Pick<Turn, "log" | "signal">;

export interface Proposal {
  action: Action;
  /** A message to a team-mate, logged after the action. */
  tell?: { to: string; text: string };
  policyVersion?: string;
  /** A person who took over proposes it. */
  byPerson?: boolean;
}

/** Thrown by `propose` when the cue no longer holds. The loop takes no step, and asks for a new cue. */
export class CueWithdrawn extends Error {}

export interface Plan {
  text: string;
  subtasks: { actor: string; task: string }[];
}

/** A recording, a model, a person, or a team of them. */
export interface Decider {
  info: DeciderInfo;
  /** A team's planner. The loop logs a `plan` event, and a `delegate` for each subtask. */
  plan?(task: string, log: Turn["log"], signal: AbortSignal): Promise<Plan>;
  /**
   * Who acts next and, for a recording, on which screen; `undefined` ends the run.
   * Without this method one actor, `agent`, acts until it proposes `done`.
   */
  cue?(): { actor?: string; screen?: string } | undefined;
  /** One action; the rest of a batch is returned on later turns. Throws when there is no usable action. */
  propose(turn: Turn): Promise<Proposal>;
  close?(): Promise<void>;
}
