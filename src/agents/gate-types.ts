import type { SluiceEvent } from "../core/events.ts";
import type { Judgement } from "../core/judgement.ts";
import type { Policy } from "../core/policy.ts";
import type { EndRecord, ModelRecord, Run, RunRecord } from "../formats/run.ts";
import type { RequestGate } from "../worlds/world.ts";

/** An event before the gate numbers it. Without `parents`, the gate links it to what its actor last did and received. */
export type EventDraft = Omit<SluiceEvent, "id">;

/** Where a run is kept. `append` returns only once the record would survive a crash. */
export interface RunLog {
  append(record: RunRecord): void;
  /** Stores a screenshot under its hash, before any record refers to it. */
  putImage(hash: string, bytes: Uint8Array): void;
}

/** Asks a person about a held action. */
export type Approver = (judgement: Judgement, signal: AbortSignal) => Promise<boolean>;

export type Submission<T> = { judgement: Judgement } & ({ committed: true; result: T } | { committed: false });

/** The log of one run and its only commit path. */
export interface Gate {
  readonly run: Run;
  /** Logs an event that acts on nothing: a plan, a delegation, a message or an observation. */
  record(draft: EventDraft, image?: Uint8Array): SluiceEvent;
  recordModelCall(call: Omit<ModelRecord, "kind">): void;
  /** Logs and judges a proposal, asks about a held one, and runs `perform` at most once if it may go ahead. */
  submit<T>(draft: EventDraft, perform: (proposal: SluiceEvent) => Promise<T>): Promise<Submission<T>>;
  /** The second gate, for a live page. Ordinary traffic passes without a record. */
  request: RequestGate;
  setPolicy(policy: Policy): void;
  /** Ends the run. In a deferred run, first validates the staged sinks and commits the released ones. */
  end(end?: Omit<EndRecord, "kind">): Promise<Run>;
}
