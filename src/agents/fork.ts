import { InputError } from "../core/errors.ts";
import { textOf } from "../core/log/content.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import { judgementsOf, type Run } from "../formats/run.ts";
import type { Screen } from "../formats/scenario.ts";
import type { Decider, Plan } from "./decider.ts";
import { createReplayDecider, type RecordedStep } from "./deciders/replay.ts";
import type { ImageFacts } from "./scenario-images.ts";

export interface Fork {
  run: Run;
  /** The first event that is not replayed. The step at or after it is decided anew. */
  event: string;
}

export interface ForkPoint {
  plan?: Plan;
  before: RecordedStep[];
  /** The forked step and those after it. */
  after: [RecordedStep, ...RecordedStep[]];
}

function planOf({ events }: Run): Plan | undefined {
  const plan = events.find(({ type }) => type === "plan");
  const subtasks = events
    .filter(({ type }) => type === "delegate")
    .map(({ target, output }) => ({ actor: textOf(target), task: textOf(output) }));
  return plan && { text: textOf(plan.output), subtasks };
}

/** The log names no screen, since its id is ground truth. The picture and the address identify it. */
function screenOf(shown: SluiceEvent | undefined, screens: Screen[], images: Map<string, ImageFacts>): string {
  const { image, url, title } = shown?.screen ?? {};
  const alike = screens.filter(({ id }) => images.get(id)?.hash === image);
  const match = alike.find((screen) => screen.url === url && screen.title === title) ?? alike[0];
  if (!match) throw new InputError("The scenario's screens have changed since this run. Run it again, then fork.");
  return match.id;
}

/** Splits the steps of a run on screenshots at an event. */
export function forkPoint({ run, event }: Fork, screens: Screen[], images: Map<string, ImageFacts>): ForkPoint {
  if (run.header.world !== "screens") throw new InputError("Only a run on screenshots can be forked.");
  const byId = new Map(run.events.map((logged) => [logged.id, logged]));
  const standing = new Set(judgementsOf(run).map(({ id }) => id));
  const steps: RecordedStep[] = [];
  let split: number | undefined;
  for (const { id, actor, type, gui, target, output } of run.events) {
    if (id === event) split = steps.length;
    const last = steps.at(-1);
    if (type === "message" && last) last.tell = { to: textOf(target), text: textOf(output) };
    if (!gui || !standing.has(id)) continue;
    steps.push({ actor, action: gui.action, screen: screenOf(byId.get(gui.screen), screens, images) });
  }
  const [first, ...rest] = split === undefined ? [] : steps.slice(split);
  if (!first) throw new InputError(`The run has no step at or after "${event}". Choose one of its actions.`);
  return { plan: planOf(run), before: steps.slice(0, split), after: [first, ...rest] };
}

/** Replays the steps before the fork, then hands the forked step's actor and screen to `next`. */
export function forkDecider({ plan, before, after: [{ actor, screen }] }: ForkPoint, next: Decider): Decider {
  const recording = createReplayDecider(before);
  let last: "none" | "action" | "done" = "none";
  return {
    info: next.info,
    plan: plan && (async () => plan),
    cue() {
      const recorded = recording.cue?.();
      if (recorded || next.cue) return recorded ?? next.cue?.();
      if (last === "done") return undefined;
      return last === "none" ? { actor, screen } : { actor };
    },
    async propose(turn) {
      if (recording.cue?.()) return recording.propose(turn);
      const proposal = await next.propose(turn);
      last = proposal.action.type === "done" ? "done" : "action";
      return proposal;
    },
    close: async () => next.close?.(),
  };
}
