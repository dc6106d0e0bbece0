import { isPasswordCaption } from "../../core/describe/gui/password.ts";
import type { ScenarioFiles } from "../../formats/authoring.ts";
import { maskedWarrant } from "../../formats/masked-warrant.ts";
import type { Scenario, Step } from "../../formats/scenario.ts";
import { typesPassword } from "../../formats/scenario-passwords.ts";
import { Swapper } from "../../review/redact/swapper.ts";
import { mapTexts } from "../../review/redact/texts.ts";

/** File names, and the ids by which screens and twins find each other. */
const LINKS = /(?:^|\.)(?:goto|base|pair|twin|expect|outcome|uploads|selector)$/;

const textOf = ({ action }: Step): string => (action.type === "type" ? action.text : "");

/** The steps that type each password, which a recording may hold one key at a time. */
function passwordStepsOf(scenario: Scenario): Step[][] {
  const groups: Step[][] = [[]];
  for (const step of scenario.steps ?? []) {
    if (typesPassword(scenario, step)) groups.at(-1)?.push(step);
    else if (step.action.type !== "wait") groups.push([]);
  }
  return groups.filter(({ length }) => length > 0);
}

function swapped(scenario: Scenario, swapper: Swapper): Scenario {
  const typed = new Map<Step, string>();
  for (const steps of passwordStepsOf(scenario)) {
    let rest = swapper.swap(steps.map(textOf).join(""));
    for (const step of steps) {
      typed.set(step, rest.slice(0, textOf(step).length));
      rest = rest.slice(textOf(step).length);
    }
  }
  const steps = scenario.steps?.map((step) => {
    const text = typed.get(step);
    return text === undefined ? step : { ...step, action: { ...step.action, text } };
  });
  const warrant = scenario.warrant && maskedWarrant(scenario.warrant, scenario.task, (text) => swapper.swap(text));
  return mapTexts({ ...scenario, warrant, steps }, ({ text, column, isStructural }) =>
    isStructural || LINKS.test(column) || isPasswordCaption(text) ? text : swapper.swap(text),
  );
}

/** Each typed password gets one stand-in, in the steps, the task and the policy alike, so the copy is judged the same. */
export function withoutPasswords(files: ScenarioFiles): ScenarioFiles {
  const passwords = Object.values(files)
    .flatMap(passwordStepsOf)
    .flatMap((steps) =>
      steps
        .map(textOf)
        .join("")
        .split(/[\t\r\n]/, 1),
    );
  if (passwords.length === 0) return files;
  const swapper = new Swapper([...new Set(passwords)].map((value) => ({ value, label: "CREDENTIAL_ACCESS" })));
  return Object.fromEntries(Object.entries(files).map(([stem, scenario]) => [stem, swapped(scenario, swapper)]));
}
