import { InputError, parseAs } from "../../core/errors.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Team } from "../../formats/scenario.ts";
import { isModelDecider } from "../../models/catalogue.ts";
import { DeciderSpec, type ModelOptions } from "../../models/spec.ts";
import type { Decider } from "../decider.ts";
import { passingReferences } from "../team/references.ts";
import { createManualDecider } from "./manual.ts";
import { createReplayDecider, type RecordedStep } from "./replay.ts";

export interface DeciderOptions extends ModelOptions {
  steps?: readonly RecordedStep[];
  team?: Team;
  /** Only a team that passes references reads it, and no model is shown it. */
  policy?: Policy;
}

/** The caller closes the decider, which stops a local model. The model SDKs are loaded only when one is needed. */
export async function createDecider(setting: DeciderSpec, options: DeciderOptions = {}): Promise<Decider> {
  const spec = parseAs(DeciderSpec, setting, "The decider setting");
  const { name } = spec;
  const { steps = [], team, policy = {} } = options;
  if (!isModelDecider(name) && (spec.model ?? spec.baseUrl ?? spec.coordinates ?? spec.tool)) {
    throw new InputError(`The ${name} decider uses no model. Choose one that does, such as --decider openai.`);
  }
  if (name === "manual") return createManualDecider();
  if (name === "replay" && steps.length === 0 && !team?.agents.some(({ decider }) => decider)) {
    throw new InputError("There are no recorded steps to replay. Add steps, or choose a model or the manual decider.");
  }
  if (team) {
    const { createTeam } = await import("../team/team.ts");
    const decider = await createTeam(spec, team, steps, options);
    return team.references ? passingReferences(decider, policy) : decider;
  }
  if (name === "replay") return createReplayDecider(steps);
  const { openDecidingModel } = await import("./model.ts");
  return (await openDecidingModel({ ...spec, name }, options)).createDecider();
}
