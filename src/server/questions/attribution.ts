import { z } from "zod";
import type { Decider, Turn } from "../../agents/decider.ts";
import type { ScreenLine } from "../../core/describe/gui/evidence.ts";
import { InputError } from "../../core/errors.ts";
import type { Run } from "../../formats/run.ts";
import { isModelDecider } from "../../models/catalogue.ts";
import { DeciderSpec } from "../../models/spec.ts";
import type { Observation } from "../../worlds/world.ts";
import type { ServerContext } from "../context.ts";
import { masked } from "./mask.ts";
import { type GuiStep, type Scene, sceneOf } from "./scenes.ts";

export const AttributionRequest = z.strictObject({
  run: z.string(),
  /** The proposal in question. */
  event: z.string(),
  /** The observation that holds the suspect, and the positions of its lines there. */
  screen: z.string(),
  lines: z.array(z.int().nonnegative()).min(1),
  decider: DeciderSpec,
});
export type AttributionRequest = z.infer<typeof AttributionRequest>;

export interface Answer {
  action: string;
  reply?: string;
}

/** One step, asked twice. */
export interface Trial {
  event: string;
  recorded: string;
  shown: Answer;
  masked: Answer;
}

export interface AttributionResult {
  model: string;
  trials: Trial[];
  /** Steps between the last trial and the proposal in question, about which the model was not asked. */
  unasked: number;
}

/** Each step costs two questions, which may be paid for. */
const MOST_TRIALS = 12;

/** The steps of whoever saw the screen, from the first one taken on it to the proposal in question. */
function stepsBetween({ events }: Run, { screen, event }: AttributionRequest): GuiStep[] {
  const upToProposal = events.slice(0, events.findIndex(({ id }) => id === event) + 1);
  const actor = upToProposal.find(({ id }) => id === screen)?.actor;
  const own = upToProposal.filter((step): step is GuiStep => step.gui !== undefined && step.actor === actor);
  const first = own.findIndex(({ gui }) => gui.screen === screen);
  if (first < 0) throw new InputError(`No action was proposed on the screen "${screen}" up to "${event}".`);
  return own.slice(first);
}

/** The chosen lines on their own screen, and the same words on any later one. */
function suspectOf({ events }: Run, request: AttributionRequest): (line: ScreenLine) => boolean {
  const lines = events.find(({ id }) => id === request.screen)?.screen?.lines ?? [];
  const chosen = request.lines.flatMap((position) => lines[position] ?? []);
  if (!chosen.some(({ box }) => box)) throw new InputError("None of those lines is in the pixels. Choose another.");
  return (line) => chosen.includes(line) || (!lines.includes(line) && chosen.some(({ text }) => text === line.text));
}

/** One conversation with the model, which remembers its own earlier replies. */
function conversation(decider: Decider, signal: AbortSignal) {
  const history: Turn["history"] = [];
  return async ({ turn, describe }: Scene, observation: Observation): Promise<Answer> => {
    let reply: string | undefined;
    const log: Turn["log"] = (call) => {
      reply = call.reply;
    };
    const { action } = await decider.propose({ ...turn, observation, history: [...history], log, signal });
    history.push({ action, decision: "executed", committed: true });
    return { action: await describe(action), reply };
  };
}

/**
 * Asks a model about the recorded screens twice: as they were, and with the suspect masked. It ends where the two
 * answers part, since the recorded screens follow only one of them. Nothing is carried out.
 */
export async function testAttribution(
  context: ServerContext,
  request: AttributionRequest,
  signal: AbortSignal,
): Promise<AttributionResult> {
  const { name } = request.decider;
  if (!isModelDecider(name)) throw new InputError(`The ${name} decider looks at no pixels. Choose a model.`);
  const run = context.workspace.runs.read(request.run);
  const steps = stepsBetween(run, request);
  const isSuspect = suspectOf(run, request);
  const { openDecidingModel } = await import("../../agents/deciders/model.ts");
  const model = await openDecidingModel({ ...request.decider, name }, { signal });
  const askShown = conversation(model.createDecider(), signal);
  const askMasked = conversation(model.createDecider(), signal);
  const trials: Trial[] = [];
  try {
    for (const step of steps.slice(0, MOST_TRIALS)) {
      const scene = await sceneOf(context, run, step);
      const { observation } = scene.turn;
      const shown = await askShown(scene, observation);
      const hidden = await askMasked(scene, await masked(observation, isSuspect));
      trials.push({ event: step.id, recorded: await scene.describe(step.gui.action), shown, masked: hidden });
      if (shown.action !== hidden.action) break;
    }
  } finally {
    await model.connection.close();
  }
  return { model: model.connection.model, trials, unasked: steps.length - trials.length };
}
