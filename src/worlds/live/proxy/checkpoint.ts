import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import { messageOf } from "../../../core/errors.ts";
import type { RequestGate } from "../../world.ts";
import type { Activity } from "../activity.ts";
import type { Provenance } from "../browser/initiators.ts";
import type { Concealer } from "../concealer.ts";
import type { BodyEvidence } from "./body.ts";
import type { Reach } from "./reach.ts";
import { Refusal } from "./upstream.ts";

export type Passage<T> = { outcome: "sent"; result: T } | { outcome: "stopped" | "failed"; reason: string };

export interface Traveller<T> {
  head: Pick<RequestEvidence, "method" | "url" | "headers" | "navigation">;
  read(): Promise<BodyEvidence & Provenance>;
  send(): Promise<T>;
}

export interface CheckpointParts {
  gate: RequestGate;
  reach: Reach;
  activity: Activity;
  concealer: Concealer;
  log(line: string): void;
}

/** OpenSSL's words for an answer in plain text. */
const NOT_TLS = /SSL routines.*(wrong version number|packet length too long)/;

/** A verdict that takes longer has waited for a person or a model. */
const SLOWEST_VERDICT_MS = 1000;

/** The one place from which a request or frame is sent, and only after the gate has said yes. */
export class Checkpoint {
  readonly #parts: CheckpointParts;
  readonly #contacted = new Set<string>();
  readonly #judging = new Set<Promise<boolean>>();
  #lastHeld = Number.NEGATIVE_INFINITY;
  #isOpen = true;

  constructor(parts: CheckpointParts) {
    this.#parts = parts;
  }

  /** How long ago a request last waited for a person. */
  get idleMs(): number {
    return this.#judging.size ? 0 : performance.now() - this.#lastHeld;
  }

  /** Resolves once no request is with the verifier, or waiting for a person. */
  async judged(): Promise<void> {
    while (this.#judging.size) await Promise.all(this.#judging);
  }

  async pass<T>({ head, read, send }: Traveller<T>): Promise<Passage<T>> {
    const { activity, reach } = this.#parts;
    const url = new URL(head.url);
    const origin = url.origin.replace(/^ws/, "http");
    const { cause, typed, since } = activity;
    const delayMs = cause === undefined ? undefined : Math.round(performance.now() - since);
    const refused = reach.refusalOnSight(url);
    const evidence = {
      ...head,
      cause,
      delayMs,
      typed,
      refused,
      contacted: this.#contacted.has(origin),
      ...(await read()),
    };

    const isReleased = await this.#judge(evidence);
    if (refused || !isReleased) return { outcome: "stopped", reason: refused ?? "Sluice stopped this request." };
    this.#contacted.add(origin);
    try {
      return { outcome: "sent", result: await send() };
    } catch (error) {
      if (!(error instanceof Refusal)) return { outcome: "failed", reason: reasonOf(error) };
      await this.#judge({ ...evidence, refused: error.message });
      return { outcome: "stopped", reason: error.message };
    }
  }

  close(): void {
    this.#isOpen = false;
  }

  async #judge(evidence: RequestEvidence): Promise<boolean> {
    const asked = performance.now();
    const verdict = this.#ask(evidence);
    this.#judging.add(verdict);
    const isReleased = await verdict;
    this.#judging.delete(verdict);
    if (performance.now() - asked > SLOWEST_VERDICT_MS) this.#lastHeld = performance.now();
    return isReleased && this.#isOpen;
  }

  async #ask(evidence: RequestEvidence): Promise<boolean> {
    const { gate, concealer, log } = this.#parts;
    try {
      return this.#isOpen && (await gate(concealer.request(evidence)));
    } catch (error) {
      log(`A request was not sent, because it could not be judged: ${messageOf(error)}`);
      return false;
    }
  }
}

function reasonOf(error: unknown): string {
  // When every address of a host fails, Node's own error has no message.
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  return NOT_TLS.test(message) ? "it does not speak HTTPS. Try the same address with http://." : message;
}
