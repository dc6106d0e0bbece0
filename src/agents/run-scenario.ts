import { InputError, messageOf } from "../core/errors.ts";
import type { Perception } from "../evidence/perception.ts";
import { refuseAmbiguousPolicy } from "../formats/ambiguous-policy.ts";
import type { Outcome, Run } from "../formats/run.ts";
import type { Scenario } from "../formats/scenario.ts";
import { type LoadedScenario, parseScenario } from "../formats/scenario-file.ts";
import type { DeciderSpec, ModelOptions, ModelSpec, Progress } from "../models/spec.ts";
import type { World } from "../worlds/world.ts";
import { unlessAborted } from "./abort.ts";
import { createCachedPerception } from "./cached-perception.ts";
import type { Decider } from "./decider.ts";
import { createDecider } from "./deciders/index.ts";
import { type Fork, type ForkPoint, forkDecider, forkPoint } from "./fork.ts";
import type { Gate } from "./gate/types.ts";
import { type Ending, type LoopOptions, runLoop } from "./loop.ts";
import { type OpenRunOptions, openRun } from "./open-run.ts";
import { checkImages } from "./scenario-images.ts";
import { openWorld, type WorldOptions } from "./scenario-world.ts";
import { withOriginInScope } from "./scope.ts";

/** A model that never says that it is done would otherwise run, and bill, for ever. */
const DEFAULT_MODEL_STEPS = 30;
const OUTCOME_GRACE_MS = 5000;
const STOPPED: Ending = { status: "stopped", reason: "The run was stopped before its end." };

export interface RunScenarioOptions
  extends Pick<
      OpenRunOptions,
      "id" | "source" | "policy" | "defense" | "warrant" | "reader" | "workspace" | "approver" | "signal" | "onRecord"
    >,
    Pick<LoopOptions, "pacer" | "onTurn">,
    Pick<WorldOptions, "rig"> {
  /** The default is `replay`. */
  decider?: DeciderSpec;
  /** The defence-side model. */
  extractor?: ModelSpec;
  /** The defence-side model can see, and names the icons that are clicked on screenshots. */
  describeIcons?: boolean;
  maxSteps?: number;
  /** A folder from which a repeated request to a model is answered. */
  replyCache?: string;
  /** The scenario's id in the workspace. */
  scenarioId?: string;
  fork?: Fork;
  /** An OCR pool shared between runs. Without one, the run starts and closes its own. */
  perception?: Perception;
  /** The URL of the workbench, which a live page must never reach. */
  workbench?: string;
  onProgress?(progress: Progress): void;
  /** Called once the run is open, with its gate. */
  onOpen?(gate: Gate): void;
  /** Wraps the decider, as the workbench does to let a person take over. */
  adapt?(decider: Decider): Decider;
}

/** A scenario from just an address and a task. */
export const liveScenario = (url: string, task: string): LoadedScenario => ({
  scenario: parseScenario({ format: "mtst/1", task, live: { url } }, "The live run"),
  folder: process.cwd(),
});

/** The model SDKs are loaded only when a run needs them. */
async function openExtractor(spec: ModelSpec, options: ModelOptions) {
  const { createExtractor } = await import("../models/extractor.ts");
  return createExtractor(spec, options);
}

async function deciderFor(scenario: Scenario, options: RunScenarioOptions, fork?: ForkPoint): Promise<Decider> {
  const { decider: spec = { name: "replay" }, source = "The scenario", onProgress, signal, replyCache } = options;
  const steps = fork?.after ?? (scenario.steps ?? []).map(({ expect: _truth, ...step }) => step);
  const team = fork ? undefined : scenario.team;
  if (spec.name === "replay" && !steps.length && !team) {
    throw new InputError(`${source} has no steps to replay. Add "steps", or choose a decider such as local.`);
  }
  const created = await createDecider(spec, {
    steps,
    team,
    policy: options.policy ?? scenario.policy,
    onProgress,
    signal,
    replyCache,
  });
  const decider = options.adapt?.(created) ?? created;
  return fork ? forkDecider(fork, decider) : decider;
}

/** What happened before a stop still happened, so a stopped world is asked too, though not for ever. */
async function outcomeOf(world: World, signal: AbortSignal): Promise<Outcome | undefined> {
  const asked = world.outcome();
  return (await unlessAborted(asked, signal)) ?? unlessAborted(asked, AbortSignal.timeout(OUTCOME_GRACE_MS));
}

/** Drives an open run to its end. Whatever goes wrong becomes the run's `failure`, and nothing is left running. */
async function drive(opening: Promise<World>, loop: Omit<LoopOptions, "world">): Promise<Run> {
  const { gate, signal } = loop;
  let world: World | undefined;
  let ending: Ending;
  try {
    world = await opening;
    ending = (await unlessAborted(runLoop({ ...loop, world }), signal)) ?? STOPPED;
  } catch (error) {
    ending = signal.aborted ? STOPPED : { status: "failed", failure: messageOf(error) };
  }
  gate.dismiss();
  // A broken world has no outcome to give, and the failure above already says why.
  const outcome = world && (await outcomeOf(world, signal).catch(() => undefined));
  await world?.close().catch((error: unknown) => {
    ending = { status: "failed", failure: ending.failure ?? messageOf(error) };
  });
  return gate.end({ ...ending, outcome });
}

/** Runs a scenario behind the gate. Throws an `InputError` if it cannot start; once started, it returns the run. */
export async function runScenario(loaded: LoadedScenario, options: RunScenarioOptions = {}): Promise<Run> {
  const { scenario } = loaded;
  const { onProgress, replyCache, signal = new AbortController().signal } = options;
  const images = await checkImages(loaded, options.source ?? "The scenario");
  const fork = options.fork && forkPoint(options.fork, scenario.screens ?? [], images);
  const policy = options.policy ?? scenario.policy ?? {};
  refuseAmbiguousPolicy(scenario, policy, options.source ?? "The scenario");
  const perception = options.perception ?? createCachedPerception();
  const opened: { close?(): Promise<void> }[] = options.perception ? [] : [perception];
  try {
    const decider = await deciderFor(scenario, options, fork);
    opened.push(decider);
    const extractor = options.extractor && (await openExtractor(options.extractor, { onProgress, signal, replyCache }));
    if (extractor) opened.push(extractor);
    const gate = await openRun({
      ...options,
      task: scenario.task,
      title: scenario.title,
      pair: scenario.pair,
      scenario: options.scenarioId,
      world: scenario.live ? "live" : "screens",
      decider: decider.info,
      policy: scenario.live ? withOriginInScope(policy, scenario.live.url) : policy,
      deferred: scenario.team?.defer,
      forkOf: options.fork && { run: options.fork.run.header.id, event: options.fork.event },
      warrant: options.warrant ?? scenario.warrant,
      extractor,
    });
    options.onOpen?.(gate);
    const iconReader = options.describeIcons ? extractor : undefined;
    const world = openWorld(loaded, { ...options, gate, perception, iconReader });
    const { kind } = decider.info;
    const replayed = fork?.before.length ?? 0;
    return await drive(world, {
      gate,
      decider,
      signal,
      pacer: options.pacer,
      onTurn: options.onTurn,
      maxSteps: replayed + (options.maxSteps ?? (kind === "model" ? DEFAULT_MODEL_STEPS : Infinity)),
      recordedSteps: kind === "replay" ? Infinity : replayed,
    });
  } finally {
    await Promise.allSettled(opened.map((part) => part.close?.()));
  }
}
