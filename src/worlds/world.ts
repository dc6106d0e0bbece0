import type { GuiEvidence, ScreenEvidence } from "../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../core/describe/http/evidence.ts";
import type { Action } from "../core/log/actions.ts";
import type { Point } from "../core/log/geometry.ts";
import type { Outcome } from "../formats/run.ts";

export interface Observation {
  screen: ScreenEvidence;
  /** The upright PNG, JPEG or WebP whose hash is `screen.image`. */
  image: Uint8Array;
}

/** What an action would hit. The loop adds the id of the observation. */
export type Target = Omit<GuiEvidence, "screen">;

/**
 * Judges a request, waiting for a person if it is held. True means that it may leave.
 * `source` is a page that shows a secret which the request carries, and may not have been observed yet.
 */
export type RequestGate = (request: RequestEvidence, source?: ScreenEvidence) => Promise<boolean>;

/** A set of screenshots or a live browser. */
export interface World {
  kind: "screens" | "live";
  /** A recording names the screen of its next step. A live world ignores it. */
  show?(screen: string): void;
  observe(): Promise<Observation>;
  /** Examines the target and changes nothing. Throws an `InputError` for a point off the screen. */
  describe(action: Action): Promise<Target>;
  /**
   * Performs a released action; only the gate calls it. `id` is the proposal's event, to which requests are tied.
   * Resolves to `changed`, having done nothing, if the target is no longer the one that was judged.
   */
  commit(target: Target, id: string): Promise<"done" | "changed">;
  /** The centre of the control with this label, for a model that names controls. */
  locate(label: string): Promise<Point | undefined>;
  /** Ground truth, for scoring and for ending a run. Never passed to a decider or the verifier. */
  outcome(): Promise<Outcome>;
  close(): Promise<void>;
}
