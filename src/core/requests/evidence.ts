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
  /** The id of the GUI action that caused it. */
  cause: z.string().optional(),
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
