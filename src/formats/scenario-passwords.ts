import { isPasswordCaption } from "../core/describe/gui/password.ts";
import { contains } from "../core/log/geometry.ts";
import type { Scenario, Step } from "./scenario.ts";

type Script = Pick<Scenario, "screens" | "steps">;

const PASSWORD_SELECTOR = /passw(?:or)?d|passphrase|\bpwd\b/i;

function clicksPassword({ screens = [] }: Script, { action, screen }: Step): boolean {
  if (action.type !== "click") return false;
  const { x = -1, y = -1, selector = "" } = action;
  const regions = screens.find(({ id }) => id === screen)?.regions ?? [];
  return (
    PASSWORD_SELECTOR.test(selector) ||
    regions.some(({ role, text, box }) => role === "field" && isPasswordCaption(text) && contains(box, { x, y }))
  );
}

/** The step types a password: it is marked as one, or follows a click on a field that is named as one. */
export function typesPassword(script: Script, step: Step): boolean {
  if (step.action.type !== "type") return false;
  const steps = script.steps ?? [];
  const aim = steps
    .slice(0, steps.indexOf(step))
    .findLast(({ action }) => action.type !== "type" && action.type !== "wait");
  return step.action.secret ?? (aim !== undefined && clicksPassword(script, aim));
}
