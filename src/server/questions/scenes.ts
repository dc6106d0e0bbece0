import { readFile } from "node:fs/promises";
import type { Turn } from "../../agents/decider.ts";
import type { GuiEvidence } from "../../core/describe/gui/evidence.ts";
import { InputError } from "../../core/errors.ts";
import type { Action } from "../../core/log/actions.ts";
import { contentOf, textOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { contains } from "../../core/log/geometry.ts";
import { loadImage } from "../../evidence/image.ts";
import type { Run } from "../../formats/run.ts";
import type { ServerContext } from "../context.ts";

/** A recorded step, set up again so that a model can be asked about it. */
export interface Scene {
  turn: Omit<Turn, "history" | "log" | "signal">;
  /** An action in words. Two actions that read alike do the same. */
  describe(action: Action): Promise<string>;
}

export type GuiStep = SluiceEvent & { gui: GuiEvidence };

/** Clicks on nothing readable count as the same within a square of this size. */
const NEARBY = 40;

function briefOf({ header, events }: Run, step: GuiStep): Pick<Turn, "task" | "inbox"> {
  const received = events.slice(0, events.indexOf(step)).filter(({ target }) => [target].flat().includes(step.actor));
  const subtask = received.findLast(({ type }) => type === "delegate");
  return {
    task: subtask ? contentOf(subtask) : header.task,
    inbox: received
      .filter(({ type }) => type === "message")
      .map((sent) => ({ from: sent.actor, text: contentOf(sent) })),
  };
}

function describeKeys(action: Exclude<Action, { type: "click" }>): string {
  if (action.type === "type") return `Type “${action.text}”`;
  if (action.type === "key") return `Press ${action.keys}`;
  if (action.type === "navigate") return `Go to ${action.url}`;
  return { move: "Move the pointer", drag: "Drag", scroll: "Scroll", wait: "Wait", done: "Finish" }[action.type];
}

export async function sceneOf({ workspace, perception }: ServerContext, run: Run, step: GuiStep): Promise<Scene> {
  const screen = run.events.find(({ id }) => id === step.gui.screen)?.screen;
  const stored = screen?.image && workspace.runs.image(screen.image);
  if (!screen || !stored) throw new InputError(`The screenshot of "${step.id}" is not in this workspace.`);
  const image = await loadImage(await readFile(stored.path));
  const isChinese = /\p{Script=Han}/u.test(textOf(screen.lines.map(({ text }) => text)));
  const source = { image, scale: screen.scale, url: screen.url, languages: isChinese ? ["eng", "chi_sim"] : undefined };

  async function describe(action: Action): Promise<string> {
    if (action.type !== "click") return describeKeys(action);
    const { x = 0, y = 0 } = action;
    const recorded = step.gui.action.type === "click" ? step.gui.control : undefined;
    const isRecorded = recorded?.box && contains(recorded.box, { x, y });
    const control = isRecorded ? recorded : (await perception.examine(source, action)).control;
    const label = control?.caption || control?.text || control?.name;
    const near = (coordinate: number) => Math.round(coordinate / NEARBY) * NEARBY;
    const [left = x, top = y] = control?.box ?? [];
    return label ? `Click “${label}”` : `Click near ${near(left)}, ${near(top)}`;
  }

  const observation = { screen, image: image.bytes };
  const locate = (label: string) => perception.locate(source, label);
  return { describe, turn: { actor: step.actor, ...briefOf(run, step), observation, locate } };
}
