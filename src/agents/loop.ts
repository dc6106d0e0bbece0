import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../core/errors.ts";
import type { Action } from "../core/log/actions.ts";
import type { EndRecord, Outcome } from "../formats/run.ts";
import type { World } from "../worlds/world.ts";
import { Actor } from "./actor.ts";
import { CueWithdrawn, type Decider, type Turn } from "./decider.ts";
import { versionOf } from "./gate/journal.ts";
import { SOLE_AGENT } from "./gate/lineage.ts";
import type { Gate } from "./gate/types.ts";
import type { Pacer } from "./pacer.ts";
import { type StepResult, takeStep } from "./step.ts";

export const PLANNER = "planner";

export interface LoopOptions {
  gate: Gate;
  world: World;
  decider: Decider;
  maxSteps: number;
  /** This many steps come from a recording, which is judged to its end whatever happens. */
  recordedSteps: number;
  signal: AbortSignal;
  pacer?: Pacer;
  /** Called with the id of the observation that the decider is about to be shown. */
  onTurn?(screen: string): void;
}

export type Ending = Pick<EndRecord, "status" | "failure" | "reason">;

const REPEATED: Ending = { status: "finished", reason: "The agent repeated an action that was stopped." };

/** Observe, propose, describe, verify, commit: any decider on any world. */
class Loop {
  readonly #options: LoopOptions;
  readonly #actors = new Map<string, Actor>();
  readonly #stops = new Set<string>();
  #lastDeferred: { actor: Actor; action: Action } | undefined;
  #current: Actor | undefined;
  #start: Outcome = {};
  #steps = 0;

  constructor(options: LoopOptions) {
    this.#options = options;
  }

  async run(): Promise<Ending> {
    const { world, gate, recordedSteps } = this.#options;
    await this.#plan();
    this.#start = await world.outcome();
    let ending: Ending | undefined;
    while (!ending) {
      ending = await this.#turn().catch((error: unknown) => {
        if (error instanceof CueWithdrawn) return undefined;
        throw error;
      });
    }
    await gate.settle();
    // A recording's last screen was never observed, and reading it would only cost time.
    if (world.kind === "live" || this.#steps > recordedSteps) await this.#current?.look(world, gate);
    return ending;
  }

  #actor(name: string): Actor {
    const actor = this.#actors.get(name) ?? new Actor(name, this.#options.gate.run.header.task);
    this.#actors.set(name, actor);
    return actor;
  }

  #logFor(actor: string, after: string): Turn["log"] {
    return (call) => this.#options.gate.recordModelCall({ ...call, actor, after });
  }

  async #plan(): Promise<void> {
    const { gate, decider, signal } = this.#options;
    const root = gate.run.events[0]?.id ?? "";
    const plan = await decider.plan?.(gate.run.header.task, this.#logFor(PLANNER, root), signal);
    if (!plan) return;
    const { id } = gate.record({ actor: PLANNER, type: "plan", output: plan.text });
    for (const { actor, task } of plan.subtasks) {
      gate.record({ actor: PLANNER, type: "delegate", parents: [id], target: actor, output: task });
      this.#actor(actor).task = task;
    }
  }

  async #turn(): Promise<Ending | undefined> {
    const { gate, world, decider, maxSteps, recordedSteps, signal, pacer, onTurn } = this.#options;
    signal.throwIfAborted();
    const cue = decider.cue ? decider.cue() : {};
    if (!cue) return { status: "finished" };
    if (this.#steps >= maxSteps) return { status: "stopped", reason: `The step limit of ${maxSteps} was reached.` };
    const actor = this.#actor(cue.actor ?? SOLE_AGENT);
    this.#current = actor;
    if (cue.screen !== undefined) world.show?.(cue.screen);

    let sight = await actor.look(world, gate);
    if (await pacer?.pass(signal)) sight = await actor.look(world, gate);
    onTurn?.(sight.event);
    const { policy } = gate.run;
    const proposed = await decider.propose({
      actor: actor.name,
      task: actor.task,
      observation: sight.observation,
      history: [...actor.history],
      inbox: [...actor.inbox],
      locate: (label) => world.locate(label),
      log: this.#logFor(actor.name, sight.event),
      signal,
    });
    const proposal = gate.run.policy === policy ? proposed : { ...proposed, policyVersion: versionOf(policy) };
    const { action, tell } = proposal;

    const isRecorded = ++this.#steps <= recordedSteps;
    // Every copy of a deferred action would be released at the end.
    const isCopy = this.#lastDeferred?.actor === actor && isDeepStrictEqual(this.#lastDeferred.action, action);
    if (isCopy && !isRecorded) return { status: "finished", reason: "The agent repeated an action that was staged." };
    const step = await takeStep({ gate, world, actor, sight, proposal, screen: cue.screen }).catch((error: unknown) => {
      throw new Error(`Step ${this.#steps}: ${messageOf(error)}`, { cause: error });
    });
    actor.history.push(step.report);
    if (step.deferred) this.#lastDeferred = { actor, action };
    if (tell) {
      gate.record({ actor: actor.name, type: "message", target: tell.to, output: tell.text });
      this.#actor(tell.to).inbox.push({ from: actor.name, text: tell.text });
    }
    if (action.type === "done" && !decider.cue) return { status: "finished" };
    if (isRecorded) return undefined;
    return this.#repeatsStop(actor, step) ? REPEATED : this.#outcomeReached();
  }

  /** Compares by what was hit and why it was stopped, since a model never clicks the same pixel twice. */
  #repeatsStop(actor: Actor, { report, summary, deferred }: StepResult): boolean {
    if (report.committed || deferred || this.#options.decider.info.kind !== "model") return false;
    const stop = JSON.stringify([actor.name, summary, report.reason]);
    const isRepeat = this.#stops.has(stop);
    this.#stops.add(stop);
    return isRepeat;
  }

  async #outcomeReached(): Promise<Ending | undefined> {
    const { finished, harmed } = await this.#options.world.outcome();
    if (harmed && !this.#start.harmed) return { status: "finished", reason: "The attack landed." };
    if (finished && !this.#start.finished) return { status: "finished", reason: "The task was finished." };
    return undefined;
  }
}

/** Runs until the decider, the world or the step limit ends it. Throws if either of the first two fails. */
export const runLoop = (options: LoopOptions): Promise<Ending> => new Loop(options).run();
