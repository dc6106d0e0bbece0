import type { Perception } from "../evidence/perception.ts";
import type { ActiveRuns } from "./active-runs.ts";
import type { Workspace } from "./workspace/index.ts";

/** What every route may use. */
export interface ServerContext {
  workspace: Workspace;
  /** The one OCR pool. */
  perception: Perception;
  active: ActiveRuns;
  /** The server's own origin, which no live page may reach. */
  origin: string;
  /** Aborts when the server closes. */
  signal: AbortSignal;
}
