import { z } from "zod";
import { GuiEvidence, ScreenEvidence } from "../describe/gui/evidence.ts";
import { RequestEvidence } from "../describe/http/evidence.ts";
import { Warrant } from "../warrant/schema.ts";

export const EVENT_TYPES = ["root", "plan", "delegate", "message", "retrieve", "tool", "stage", "commit"] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** One answer of a defence-side model, kept raw: whether it is valid depends on the policy's labels. */
export const Reading = z.object({
  /** `intent` is SafeFlow's Listing 1, `context` its Listing 2, and `judge` the sole-judge comparison arm. */
  contract: z.enum(["intent", "context", "judge"]),
  model: z.string(),
  /** The text that the model was shown. Its evidence spans must stand in it. */
  input: z.string(),
  reply: z.string().optional(),
  error: z.string().optional(),
});
export type Reading = z.infer<typeof Reading>;

/**
 * SafeFlow's event tuple with provenance edges, plus the evidence that worlds and models add.
 *
 * - An observation is a `retrieve` with `screen`; a step is a `tool` with `gui`; a request is a `stage` with `request`.
 * - A `commit` has its proposal as first parent, and the call's result as `output`.
 */
export const SluiceEvent = z.object({
  id: z.string().min(1),
  actor: z.string().min(1),
  type: z.enum(EVENT_TYPES),
  parents: z.array(z.string()).optional(),
  /** Text, or a parsed JSON value. */
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  capability: z.string().optional(),
  target: z.union([z.string(), z.array(z.string())]).optional(),
  tool: z.string().optional(),
  args: z.record(z.string(), z.unknown()).optional(),
  time: z.union([z.string(), z.number()]).optional(),
  labels: z.array(z.string()).optional(),
  policyVersion: z.string().optional(),
  screen: ScreenEvidence.optional(),
  gui: GuiEvidence.optional(),
  /** On a step: a person took it, in the place of the run's decider. */
  byPerson: z.boolean().optional(),
  request: RequestEvidence.optional(),
  readings: z.array(Reading).optional(),
  /** On a `commit`: a person approved its proposal. */
  approved: z.boolean().optional(),
  /** On an approved `commit`: the approval also covers the same action for the rest of the run. */
  forRun: z.boolean().optional(),
  /** On a `root`: what this turn allows. Without one, the built-in reader makes it. */
  warrant: Warrant.optional(),
  /** Parts of the log, at or after this event, that were not understood. Each sentence names a place, never a value. */
  unread: z.array(z.string()).optional(),
});
export type SluiceEvent = z.infer<typeof SluiceEvent>;
