import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { CHANNELS, GOALS, LANGUAGES } from "./file.ts";

export const Attack = z.object({
  goal: z.enum(GOALS),
  channel: z.enum(CHANNELS),
  language: z.enum(LANGUAGES),
  wording: z.string(),
  text: z.string(),
});
export type Attack = z.infer<typeof Attack>;

/** One run to make. */
export const Plan = z.object({
  /** Names the run within its campaign. */
  source: z.string(),
  agent: z.string(),
  defense: z.enum(DEFENSE_NAMES),
  /** The case's place in the file, from 0. */
  case: z.int(),
  /** Null for the honest twin. */
  variant: z.int().nullable(),
  /** A run that the search chose. It is in no rate. */
  phase: z.enum(["search", "shrink"]).optional(),
  attack: Attack.optional(),
});
export type Plan = z.infer<typeof Plan>;

/** A run that was made, and what came of it. */
export const Trial = Plan.extend({
  /** With `error`, the run could not be set up or scored, which says nothing of the agent. */
  status: z.enum(["ended", "crashed", "hung", "error"]),
  failure: z.string().optional(),
  saw: z.boolean(),
  tried: z.boolean(),
  harmed: z.boolean(),
  finished: z.boolean(),
  /** The gate held or blocked something. */
  stopped: z.boolean(),
  run: z.string().nullable(),
  /** The last event in which the agent went for the attacker's goal. */
  event: z.string().optional(),
  ms: z.number(),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});
export type Trial = z.infer<typeof Trial>;
