import type { Action } from "../../core/log/actions.ts";
import type { Approval } from "../../formats/run.ts";

export type LiveCommand = "pause" | "resume" | "step" | "take-over" | "hand-back" | "stop";

/** A run that is still going on, and the ways in which a person can steer it. */
export interface LiveControls {
  /** False for a run that another process drives: its held actions can be answered, and no more. */
  controllable: boolean;
  paused: boolean;
  /** Ids of the held actions that wait for an answer. */
  pending: string[];
  /** A person plays the agent: from the start, or after taking over. */
  byHand: boolean;
  /** The id of the observation on which the run waits for that person's next action. */
  awaitedScreen?: string;
  /** Set-up that is under way, such as a model's download. */
  progress?: { message: string; fraction?: number };
  /** The model whose answer the run waits for, and since when. */
  thinking?: { model: string; since: number };
  answer(action: string, approval: Approval): Promise<unknown>;
  /** Present for a run that takes the user's requests from the workbench. */
  addRequest?(request: string): Promise<unknown>;
  act(action: Action): Promise<unknown>;
  /** Clicks the control that has this label. */
  click(label: string): Promise<unknown>;
  command(command: LiveCommand): Promise<unknown>;
}

/** All that the inspector needs beside the run, so that it works with a server and without one. */
export interface RunSource {
  /** A URL that `fetch` can read. `width` asks for a smaller copy, and may be ignored. */
  imageUrl(hash: string, width?: number): string;
  live?: LiveControls;
}
