import { z } from "zod";
import { parseAs } from "../../../core/errors.ts";
import { decodeText, parseJson } from "../../json.ts";
import { type Fields, stringOf } from "../fields.ts";
import { type Entry, transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";
import { PyAutoGui } from "./pyautogui.ts";
import { pictureBeside } from "./screenshots.ts";

const Step = z.object({
  /** Some agents log an object, with the pyautogui source as its `command` or its `action`. */
  action: z.union([z.string(), z.looseObject({})]).nullish(),
  screenshot_file: z.string().nullish(),
});

const sourceIn = (action: Fields): string =>
  stringOf(action.command) ??
  ((action.action_space === "pyautogui" && stringOf(action.action)) || JSON.stringify(action));

const FIRST_SCREENS = ["initial_state.png", "step_0.png"];

function firstScreen({ readBeside }: ImportOptions): Entry {
  for (const name of FIRST_SCREENS) {
    const bytes = readBeside?.(name);
    if (bytes) return { kind: "screen", picture: { name: `"${name}"`, bytes } };
  }
  return { kind: "unrecorded-screen" };
}

/** The trajectory does not hold the task's text. It is taken from a copy of the task's definition, if there is one. */
function taskBeside({ readBeside }: ImportOptions): string | undefined {
  const bytes = readBeside?.("task.json");
  if (!bytes) return undefined;
  return parseAs(z.object({ instruction: z.string() }), parseJson(decodeText(bytes), "task.json"), "task.json")
    .instruction;
}

function finishedBeside({ readBeside }: ImportOptions): boolean | undefined {
  const bytes = readBeside?.("result.txt");
  const result = bytes ? Number.parseFloat(decodeText(bytes)) : Number.NaN;
  return Number.isNaN(result) ? undefined : result >= 1;
}

export async function importOsWorld(document: Fields, what: string, options: ImportOptions): Promise<Imported> {
  const { steps } = parseAs(z.object({ steps: z.array(Step) }), { steps: document.messages }, what);
  const pyautogui = new PyAutoGui();
  const entries = steps.flatMap(({ action, screenshot_file: file }, index): Entry[] => {
    // A line with no action reports an error of the harness.
    if (!action) return [{ kind: "unread", reason: `Line ${index + 1} has no action: the run broke off there.` }];
    const source = typeof action === "string" ? action : sourceIn(action);
    // The screenshot is taken after the action, so it is the screen of the next step.
    const picture = pictureBeside(file, `Line ${index + 1}, screenshot_file`, options);
    return [...pyautogui.entriesOf(source), { kind: "turn-end" }, { kind: "screen", picture }];
  });
  const task = options.task ?? taskBeside(options);
  const imported = await transcribe([firstScreen(options), ...entries], { format: "osworld" }, { ...options, task });
  return { ...imported, truth: { finished: finishedBeside(options) } };
}
