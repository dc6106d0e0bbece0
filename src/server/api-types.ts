import type { Stop } from "../formats/causes.ts";
import type { EndRecord, RunHeader } from "../formats/run.ts";
import type { Standing } from "../formats/standing.ts";

export interface ScenarioSummary {
  /** `bundled/PATH` or `workspace/PATH`, where PATH is the file's path without `.mtst.json`. */
  id: string;
  bundled: boolean;
  title: string;
  task: string;
  teaches?: string;
  tags: string[];
  pair?: string;
  twin: "harmful" | "honest";
  knownLimit?: string;
  world: "screens" | "live";
  team: boolean;
  /** How many steps are recorded. With none, it needs a model or a person. */
  steps: number;
  /** The URL of a small picture of it. */
  thumbnail?: string;
}

/** A file in the workspace that cannot be opened, and why. */
export interface Problem {
  id: string;
  error: string;
}

/** `interrupted`: the process that wrote the run died before it could end it. */
export type RunStatus = "preparing" | "running" | "interrupted" | EndRecord["status"];

export interface RunSummary extends Omit<RunHeader, "kind" | "format" | "policy">, Standing {
  status: RunStatus;
  actions: number;
  stops: Stop[];
  /** How many held actions wait for an answer now. */
  waiting: number;
  failure?: string;
  /** The URL of a small picture of its first screen. */
  thumbnail?: string;
}

/** What a run is doing now, which its log does not say. */
export interface RunProgress {
  /** While `preparing`, the run has no records yet, not even its header. */
  status: RunStatus;
  /** The ids of held actions that wait for an answer. */
  waiting: string[];
  /** Another process drives the run, and takes the user's requests from here. */
  takesRequests?: boolean;
  /** This server drives the run, so it can be paused, stepped, taken over and stopped. */
  controllable: boolean;
  paused?: boolean;
  /** A person decides: from the start, or after taking over. */
  manual?: boolean;
  /** The run waits for that person's next action, on the screen of this observation event. */
  awaiting?: { screen: string };
  /** What is being set up, such as the download of a model. */
  progress?: { message: string; fraction?: number };
  /** The model whose answer the run waits for, and since when (in milliseconds since the epoch). */
  thinking?: { model: string; since: number };
  /** Why the run could not start, or could not be saved. */
  error?: string;
}
