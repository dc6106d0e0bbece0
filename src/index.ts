import type { Specialist } from "./agents/team/specialist.ts";
import type { ModelOptions, ModelSpec } from "./models/spec.ts";

export type { Approver } from "./agents/gate/types.ts";
export { type GatedBrowser, type GatedBrowserOptions, openGatedBrowser } from "./agents/guard/gated-browser.ts";
export { ActionStopped, type GuardedAgent, guardAgent } from "./agents/guard/guarded-agent.ts";
export type { GuardAgentOptions } from "./agents/own-run.ts";
export type { ObjectProposal, ObjectResult } from "./agents/team/object-workflow.ts";
export type { Specialist, SpecialistBrief } from "./agents/team/specialist.ts";
export * from "./core/index.ts";
export { verify } from "./eval/verify.ts";
export { importLog, importLogs } from "./formats/import/index.ts";
export { eventsUnder } from "./formats/logged-warrants.ts";
export { loadPolicy } from "./formats/policy-file.ts";
export { type Approval, judgementsOf, type Run } from "./formats/run.ts";
export { parseRun } from "./formats/run-file.ts";
export type { ModelSpec } from "./models/spec.ts";

/** A model as the permission specialist. Its modules are slow to load and hook signals, so they wait until now. */
export async function createSpecialist(spec: ModelSpec, options?: ModelOptions): Promise<Required<Specialist>> {
  const specialist = await import("./agents/team/specialist.ts");
  return specialist.createSpecialist(spec, options);
}
