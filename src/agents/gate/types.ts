import type { Judgement } from "../../core/judgement.ts";
import type { Reading, SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { ReadingRequest } from "../../core/verifier.ts";
import type { Approval, EndRecord, ModelRecord, Run } from "../../formats/run.ts";
import type { RequestGate } from "../../worlds/world.ts";

/** An event before the gate numbers it. Without `parents`, the gate links it to what its actor last did and received. */
export type EventDraft = Omit<SluiceEvent, "id">;

/** Asks a person about a held action. `undefined` means that nobody answered. */
export type Approver = (judgement: Judgement, signal: AbortSignal) => Promise<Approval | undefined>;

/** A defence-side model. */
export interface Extractor {
  model: string;
  read(request: ReadingRequest, signal?: AbortSignal): Promise<Reading>;
}

/** Carries out a proposal, as released: stripped where the arm says so, and with references filled in. */
export type Perform<T> = (proposal: SluiceEvent) => Promise<T>;

export type Submission<T> = { judgement: Judgement } & (
  | { committed: true; result: T }
  /** `deferred`: it waits for the final validation. `changed`: it was let through, but its target was gone. */
  | { committed: false; why: "stopped" | "deferred" | "changed" }
);

/** The log of one run and its only commit path. */
export interface Gate {
  readonly run: Run;
  /** Logs an event that acts on nothing: a plan, a delegation, a message or an observation. */
  record(draft: EventDraft, image?: Uint8Array): SluiceEvent;
  /** Logs a further turn of the user's, or a message. While a model reads a turn, this and every proposal wait for it. */
  post(draft: EventDraft): void;
  /** Resolves once all that was posted is in the log. */
  posted(): Promise<void>;
  recordModelCall(call: Omit<ModelRecord, "kind">): void;
  /**
   * Logs and judges a proposal, asks about a held one, and runs `perform` at most once if it may go ahead.
   * `replaces` is the id of an earlier proposal of the same step.
   */
  submit<T>(draft: EventDraft, perform: Perform<T>, replaces?: string): Promise<Submission<T>>;
  /** The second gate, for a live page. Ordinary traffic passes without a record. */
  request: RequestGate;
  carriesProtected(text: string): boolean;
  /** Applies from the next proposal. An action that waits for a person is judged again. */
  setPolicy(policy: Policy): void;
  /** Resolves when no proposal is being judged, waiting for a person, or being performed. */
  idle(): Promise<void>;
  /** In a deferred run, validates the staged sinks and commits the released ones. */
  settle(): Promise<void>;
  /** Withdraws every open question, and asks no more: from now on, held means not executed. */
  dismiss(): void;
  /** Ends the run and closes its log. Only a run that finished is settled first. */
  end(end?: Omit<EndRecord, "kind">): Promise<Run>;
}
