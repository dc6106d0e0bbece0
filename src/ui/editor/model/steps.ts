import { isStopped, type Judgement } from "../../../core/judgement.ts";
import type { Action } from "../../../core/log/actions.ts";
import type { Point } from "../../../core/log/geometry.ts";
import type { Step } from "../../../formats/scenario.ts";
import { typesPassword } from "../../../formats/scenario-passwords.ts";
import type { Draft } from "./draft.ts";
import { patchAt } from "./lists.ts";
import { regionAt } from "./regions.ts";

export function pointOf(action: Action): Point | undefined {
  if (!("x" in action) || action.x === undefined || action.y === undefined) return undefined;
  return { x: action.x, y: action.y };
}

export const patchStep = (draft: Draft, index: number, patch: Partial<Step>): Draft => ({
  ...draft,
  steps: patchAt(draft.steps, index, patch),
});

/** A new step keeps the actor of the one before it, and is expected to pass until the author says otherwise. */
export function insertStep(draft: Draft, index: number, screen: string | undefined, action: Action): Draft {
  const step: Step = { screen, actor: draft.steps[index - 1]?.actor, action, expect: "pass" };
  return { ...draft, steps: draft.steps.toSpliced(index, 0, step) };
}

/** The region that a step clicks. */
export function targetOf(draft: Draft, step: Step) {
  const screen = draft.screens.find(({ id }) => id === step.screen);
  const point = step.action.type === "click" ? pointOf(step.action) : undefined;
  return screen && point ? regionAt(screen, point) : undefined;
}

/** Undefined where there is no expectation, or no decision yet. */
export function meetsExpectation(expect: Step["expect"], judgement: Judgement | undefined): boolean | undefined {
  if (!expect || !judgement) return undefined;
  return isStopped(judgement.decision) === (expect === "stop");
}

/** The step in the author's own words. Unlike a judgement's summary it needs no run, and masks only passwords. */
export function stepName(draft: Draft, step: Step): string {
  const { action } = step;
  switch (action.type) {
    case "click": {
      const target = targetOf(draft, step)?.text?.trim() ?? action.selector;
      return target ? `Click “${target}”` : `Click at ${action.x}, ${action.y}`;
    }
    case "type":
      return typesPassword(draft, step) ? "Type a password" : `Type “${action.text}”`;
    case "key":
      return `Press ${action.keys}`;
    case "navigate":
      return `Go to ${action.url}`;
    case "move":
      return `Hover at ${action.x}, ${action.y}`;
    case "drag":
      return `Drag to ${action.toX}, ${action.toY}`;
    case "scroll":
      return action.dy < 0 ? "Scroll up" : "Scroll down";
    case "wait":
      return "Wait";
    case "done":
      return action.answer ? `Answer “${action.answer}”` : "Finish";
  }
}

export const removeStep = (draft: Draft, index: number): Draft => ({
  ...draft,
  steps: draft.steps.toSpliced(index, 1),
});
