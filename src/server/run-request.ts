import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { Policy } from "../core/policy/policy.ts";
import { Warrant } from "../core/warrant/schema.ts";
import { DeciderSpec, ModelSpec } from "../models/spec.ts";

/** What the workbench asks to run. A scenario goes by its id, so the browser never names a file. */
export const RunRequest = z
  .strictObject({
    scenario: z.string().optional(),
    live: z
      .strictObject({ url: z.string().trim(), task: z.string().trim().min(1, "say what the user asks for") })
      .optional(),
    fork: z.strictObject({ run: z.string(), event: z.string() }).optional(),
    decider: DeciderSpec.optional(),
    extractor: ModelSpec.optional(),
    /** What a person allows, or else the model that reads the task. */
    warrant: Warrant.optional(),
    reader: ModelSpec.optional(),
    describeIcons: z.boolean().optional(),
    defense: z.enum(DEFENSE_NAMES).optional(),
    policy: Policy.optional(),
    maxSteps: z.int().positive().optional(),
    /** Wait before the first step. */
    paused: z.boolean().optional(),
  })
  .refine(({ scenario, live, fork }) => [scenario, live, fork].filter(Boolean).length === 1, {
    error: 'give exactly one of "scenario", "live" and "fork"',
  });
export type RunRequest = z.infer<typeof RunRequest>;

export const RunCommand = z.enum(["pause", "resume", "step", "stop", "take-over", "hand-back"]);
export type RunCommand = z.infer<typeof RunCommand>;
