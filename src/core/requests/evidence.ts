import { z } from "zod";
import { FormField } from "../gui/evidence.ts";

/** A request as the proxy saw it. Cookies and authorization headers are never part of it. */
export const RequestEvidence = z.object({
  /** An HTTP method, or `FRAME` for a WebSocket frame. */
  method: z.string(),
  url: z.string(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
  /** The body's fields, when it is a form, JSON or multipart. */
  fields: z.array(FormField).optional(),
  /** The id of the GUI action that caused it. */
  cause: z.string().optional(),
  /** The page had already been let through to this origin. */
  contacted: z.boolean().optional(),
  /** Why the request could not be read in full. It is held. */
  error: z.string().optional(),
});
export type RequestEvidence = z.infer<typeof RequestEvidence>;
