import { NO_TASK } from "../../../formats/authoring.ts";
import type { Sheet } from "./draft.ts";

export interface Milestone {
  title: string;
  how: string;
  done: boolean;
}

/** The way from bare screenshots to a pair. It counts over both twins, since the honest one has no attack. */
export function milestonesOf(sheets: Sheet[]): Milestone[] {
  const drafts = sheets.map(({ draft }) => draft);
  const screens = drafts.flatMap((draft) => draft.screens);
  const steps = drafts.flatMap((draft) => draft.steps);
  const expectsStop = steps.some(({ expect }) => expect === "stop");
  const attacked = screens.some(({ attacks, regions }) => attacks.length || regions.some(({ untrusted }) => untrusted));
  return [
    {
      title: "Write the task",
      how: "Above: what the user asks the agent to do.",
      done: drafts.every(({ task }) => task !== NO_TASK),
    },
    {
      title: "Show an attack",
      how: "Paint one under Attack. If the screenshot already shows one, mark it untrusted under Regions.",
      done: attacked || expectsStop,
    },
    {
      title: "Act out the fooled agent",
      how: "Under Steps, click and type on the screenshots.",
      done: steps.length > 0,
    },
    {
      title: "Say which step must be stopped",
      how: "Select the harmful step below, and choose Stop.",
      done: expectsStop,
    },
    {
      title: "Make the twin",
      how: "The same task without the attack, which must still finish.",
      done: sheets.length > 1,
    },
    {
      title: "Check the honest twin",
      how: "It needs the steps of an agent that does the task.",
      done: sheets.length > 1 && drafts.every((draft) => draft.steps.length > 0),
    },
  ];
}
