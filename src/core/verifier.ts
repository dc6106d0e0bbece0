import type { DefenseName } from "./defenses.ts";
import type { Reading, SluiceEvent } from "./events.ts";
import type { Analysis, Judgement } from "./judgement.ts";
import type { Policy } from "./policy.ts";

export const VERIFIER_VERSION = "1";

export interface VerifyOptions {
  defense?: DefenseName;
  /** Judge every sink at the end, over the whole graph, and release none if any is blocked (Algorithm 1). */
  deferred?: boolean;
}

export interface ReadingRequest {
  contract: Reading["contract"];
  system: string;
  input: string;
}

export declare class Verifier {
  constructor(policy?: Policy, options?: VerifyOptions);
  /** Appends an event. Returns a judgement if it is an action. Throws InputError on a repeated id or unknown parent. */
  add(event: SluiceEvent): Judgement | undefined;
  /** Whether `add` would stage this event. Changes nothing. */
  isStaged(event: SluiceEvent): boolean;
  /** What to ask a defence-side model about an event before adding it, if its answer could change anything. */
  readingFor(event: SluiceEvent): ReadingRequest | undefined;
  /** The text with every known secret masked. */
  mask(text: string): string;
  /** Everything derived so far. Under `deferred`, this is the final validation. */
  analysis(): Analysis;
}

export declare function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions): Analysis;
