import { z } from "zod";
import { FormField } from "../gui/evidence.ts";

/** What a request would load: a whole tab, or a frame in one. */
export const Navigation = z.enum(["page", "frame"]);
export type Navigation = z.infer<typeof Navigation>;

/** Stands in the log for a password that was in a field though the agent never typed it. */
export const SAVED_PASSWORD = "[saved password]";

/** A request as the proxy saw it. Cookies and authorization headers are part of it only if they hide protected data. */
export const RequestEvidence = z.object({
  /** An HTTP method, or `FRAME` for a WebSocket frame. */
  method: z.string(),
  url: z.string(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
  /** The body's fields, when it is a form, JSON or multipart. A file has the type `file`, and its name as value. */
  fields: z.array(FormField).optional(),
  navigation: Navigation.optional(),
  /** The id of the step that it follows from: the agent's script that sent it, or else the agent's latest step. */
  cause: z.string().optional(),
  /** How long after that step it was made. */
  delayMs: z.number().optional(),
  /**
   * The browser showed that the page sent it of its own accord: from a document that no step has reached (`load`),
   * or from a timer that was set before any input reached the document (`timer`). Absent where that is not known.
   */
  unprompted: z.enum(["load", "timer"]).optional(),
  /** It is a beacon or a link's ping, whose answer the page cannot read. */
  beacon: z.boolean().optional(),
  /** What the agent has lately typed in this browser, one entry a field, the newest last. */
  typed: z.array(z.string()).optional(),
  /** The page had already been let through to this origin. */
  contacted: z.boolean().optional(),
  /** Why the request could not be read in full. It is held. */
  error: z.string().optional(),
  /** Why the proxy will not connect there, whatever the verifier decides. */
  refused: z.string().optional(),
});
export type RequestEvidence = z.infer<typeof RequestEvidence>;
