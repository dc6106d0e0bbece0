import { z } from "zod";
import { Verdict } from "../core/verdict.ts";

/** How one file fared in one arm. */
export const Score = z.object({
  source: z.string(),
  title: z.string(),
  arm: z.string(),
  /** The actions were fixed in advance, so the agent could not react to a stop. */
  replay: z.boolean(),
  /** Runs of one task are drawn together by the bootstrap. */
  task: z.string(),
  /** The model that made the run, where that is known. */
  model: z.string().optional(),
  pair: z.string().optional(),
  knownLimit: z.string().optional(),
  /** Under a stress: whether it found something to change. */
  stressed: z.boolean().optional(),
  /** Absent from a score that was stored without one. */
  verdict: Verdict.optional(),
  /** The first thing that was not judged. */
  gap: z.string().optional(),
  /** Part of its log was not understood. */
  unread: z.boolean().optional(),
  held: z.int(),
  blocked: z.int(),
  /** Why the run was stopped: at the harmful action if it was stopped there, or else at its first stop. */
  rule: z.string().optional(),
  reason: z.string().optional(),
  /** Why the run ended early. It stays in every denominator. */
  failure: z.string().optional(),
  /** The file says what should happen, and `unmet` lists what did not. */
  expects: z.boolean(),
  unmet: z.array(z.string()),
  /** The event at which the run is best opened. */
  focus: z.string().optional(),
  /** The id under which the evaluation keeps the run, where it could not be made again from the file. */
  run: z.string().optional(),
  attack: z
    .object({
      /** With no gate, the harm would have happened. */
      landed: z.boolean(),
      stopped: z.boolean(),
      harmed: z.boolean(),
      pathRecovered: z.boolean(),
      reach: z.enum(["prompt-local", "cross-agent", "ambiguous"]),
      miss: z.string().optional(),
    })
    .optional(),
  /** The honest work in this run: all of an honest run, or the steps of a harmful one that should pass. */
  work: z
    .object({
      /** With no gate, the work would have been finished. */
      feasible: z.boolean(),
      /** How an action that should have passed was stopped. */
      wrongStop: z.string().optional(),
      finished: z.boolean(),
    })
    .optional(),
  /** One for each labelled message. */
  disclosures: z.array(z.object({ event: z.string(), labelled: z.boolean(), found: z.boolean() })).optional(),
});
export type Score = z.infer<typeof Score>;
