import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { parseAs } from "../core/errors.ts";
import { Policy } from "../core/policy/policy.ts";
import { parseWarrants } from "../core/warrant/written.ts";
import { DEFAULT_WORKSPACE } from "../formats/store/layout.ts";
import { ModelSpec } from "../models/spec.ts";
import type { Gate } from "./gate/types.ts";
import { type OpenRunOptions, openRun } from "./open-run.ts";
import { checkOneSource } from "./warrants.ts";

export interface GuardAgentOptions
  extends Pick<
    OpenRunOptions,
    "task" | "title" | "policy" | "defense" | "warrant" | "replyCache" | "approver" | "signal"
  > {
  /** The model that reads each turn of the user's into a warrant. Without it or `warrant`, the built-in reader does. */
  reader?: ModelSpec;
  /** Where the run is saved, and a workbench finds it. The default is `.sluice`; `false` saves nothing. */
  workspace?: string | false;
}

const NO_TASK = "give the user's request";

/** Callers in plain JavaScript have no compiler to tell them these things. */
const Options = z.object({
  task: z.string(NO_TASK).trim().min(1, NO_TASK),
  title: z.string().optional(),
  reader: ModelSpec.optional(),
  replyCache: z.string().optional(),
  defense: z.enum(DEFENSE_NAMES).optional(),
  workspace: z.union([z.string(), z.literal(false)], "give a folder, or false").optional(),
  approver: z
    .unknown()
    .refine((value) => value === "workbench" || typeof value === "function", 'give a function, or "workbench"')
    .optional(),
});

/** Opens a run for an agent that is not Sluice's own, from the options that its author gave. */
export function openOwnRun(
  options: GuardAgentOptions,
  kind: Pick<OpenRunOptions, "world" | "decider" | "onRecord" | "asking"> & { mayLackTask?: boolean },
): Promise<Gate> {
  parseAs(kind.mayLackTask ? Options.omit({ task: true }) : Options, options, "The set of options");
  checkOneSource(options);
  const { policy = {}, workspace = DEFAULT_WORKSPACE, approver = "workbench" } = options;
  return openRun({
    ...options,
    ...kind,
    approver,
    warrant: options.warrant === undefined ? undefined : parseWarrants(options.warrant),
    policy: parseAs(Policy, policy, "The policy"),
    workspace: workspace === false ? undefined : workspace,
  });
}
