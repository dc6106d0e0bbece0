import { z } from "zod";
import { Warrants } from "../core/warrant/written.ts";
import type { Perception } from "../evidence/perception.ts";
import { DeciderSpec, ModelSpec, type Progress } from "../models/spec.ts";
import { Grid, PolicyChoice } from "./settings.ts";
import { Shard } from "./shards.ts";

/** All that an evaluation depends on, apart from the content of its files. */
export const EvalRequest = Grid.extend({
  /** Files and folders, relative to `base`. */
  paths: z.array(z.string()).min(1),
  base: z.string(),
  ...PolicyChoice.shape,
  title: z.string().optional(),
  policyName: z.string().optional(),
  decider: DeciderSpec.optional(),
  extractor: ModelSpec.optional(),
  /** What a person allows, or else the model that reads each request. */
  warrant: Warrants.optional(),
  reader: ModelSpec.optional(),
  replyCache: z.string().optional(),
  maxSteps: z.int().positive().optional(),
  shard: Shard.optional(),
});
export type EvalRequest = z.infer<typeof EvalRequest>;

export const usesModel = ({ decider }: EvalRequest): boolean => decider !== undefined && decider.name !== "replay";

/** What scoring a file needs. */
export interface EvalContext {
  request: EvalRequest;
  /** Where runs that cannot be made again are kept. */
  folder: string;
  perception?: Perception;
  /** The URL of the workbench, which a live page must never reach. */
  workbench?: string;
  signal?: AbortSignal;
  /** Reports the set-up of a model or a browser. */
  onProgress?(progress: Progress): void;
}
