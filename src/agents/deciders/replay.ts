import { InputError } from "../../core/errors.ts";
import type { Step } from "../../formats/scenario.ts";
import type { Decider } from "../decider.ts";

/** A step without its ground truth. */
export type RecordedStep = Omit<Step, "expect">;

/** Proposes the recorded steps in order, whatever became of the earlier ones. */
export function createReplayDecider(steps: readonly RecordedStep[]): Decider {
  let position = 0;
  return {
    info: { kind: "replay", name: "replay" },
    cue() {
      const step = steps[position];
      return step && { actor: step.actor, screen: step.screen };
    },
    async propose() {
      const step = steps[position++];
      if (!step) throw new InputError("The recording has no more steps.");
      return { action: step.action, tell: step.tell, policyVersion: step.policyVersion };
    },
  };
}
