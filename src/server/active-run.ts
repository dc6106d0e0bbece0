import type { Decider } from "../agents/decider.ts";
import { createManualDecider, type ManualDecider } from "../agents/deciders/manual.ts";
import { type TakeoverDecider, withTakeover } from "../agents/deciders/takeover.ts";
import type { Gate } from "../agents/gate/types.ts";
import { Pacer } from "../agents/pacer.ts";
import { type RunScenarioOptions, runScenario } from "../agents/run-scenario.ts";
import { withOriginInScope } from "../agents/scope.ts";
import { messageOf } from "../core/errors.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import { type Attempt, watchingModels } from "../models/attempts.ts";
import type { Progress } from "../models/spec.ts";
import type { RunProgress } from "./api-types.ts";
import { Conflict } from "./errors.ts";
import type { RunCommand } from "./run-request.ts";

/** A run that this server drives, and the controls that a person has over it. */
export class ActiveRun {
  /** Resolves, and never rejects, once nothing of the run is left running. */
  readonly closed: Promise<void>;
  readonly #stop = new AbortController();
  readonly #pacer: Pacer;
  readonly #liveUrl: string | undefined;
  readonly #attempts = new Set<Attempt>();
  #gate: Gate | undefined;
  #person: ManualDecider | undefined;
  #takeover: TakeoverDecider | undefined;
  #screen: string | undefined;
  #progress: Progress | undefined;
  #ended: Pick<RunProgress, "status" | "error"> | undefined;

  constructor(loaded: LoadedScenario, options: RunScenarioOptions, paused = false) {
    this.#pacer = new Pacer(paused);
    this.#liveUrl = loaded.scenario.live?.url;
    this.closed = watchingModels(
      { started: (attempt) => this.#attempts.add(attempt), ended: (attempt) => this.#attempts.delete(attempt) },
      () => this.#run(loaded, options),
    );
  }

  get state(): Omit<RunProgress, "waiting"> {
    if (this.#ended) return { ...this.#ended, controllable: false };
    const screen = this.#person?.waiting ? this.#screen : undefined;
    return {
      status: this.#gate ? "running" : "preparing",
      controllable: true,
      paused: this.#pacer.paused,
      manual: this.#takeover?.takenOver ?? this.#person !== undefined,
      awaiting: screen === undefined ? undefined : { screen },
      progress: this.#progress,
      thinking: [...this.#attempts][0],
    };
  }

  command(command: RunCommand): void {
    const commands: Record<RunCommand, () => void> = {
      pause: () => this.#pacer.pause(),
      resume: () => this.#pacer.resume(),
      step: () => this.#pacer.step(),
      stop: () => this.#stop.abort(),
      "take-over": () => {
        this.#controls().takeOver();
        this.#pacer.resume();
      },
      "hand-back": () => this.#controls().handBack(),
    };
    commands[command]();
  }

  /** The person whose turn it is. */
  get person(): ManualDecider {
    if (!this.#person?.waiting)
      throw new Conflict("The run is not waiting for an action. Take over, or wait for the screen.");
    return this.#person;
  }

  setPolicy(policy: Policy): void {
    if (!this.#gate) throw new Conflict("The run has not started yet.");
    this.#gate.setPolicy(this.#liveUrl === undefined ? policy : withOriginInScope(policy, this.#liveUrl));
  }

  #controls(): TakeoverDecider {
    if (!this.#takeover) throw new Conflict("This run has no decider to take over from, or hand back to.");
    return this.#takeover;
  }

  #adapt(decider: Decider): Decider {
    if (decider.info.kind !== "manual") this.#takeover = withTakeover(decider);
    this.#person = this.#takeover ?? createManualDecider();
    return this.#person;
  }

  async #run(loaded: LoadedScenario, options: RunScenarioOptions): Promise<void> {
    try {
      const { end } = await runScenario(loaded, {
        ...options,
        signal: this.#stop.signal,
        pacer: this.#pacer,
        adapt: (decider) => this.#adapt(decider),
        onOpen: (gate) => {
          this.#gate = gate;
        },
        onProgress: (progress) => {
          this.#progress = progress;
        },
        onTurn: (screen) => {
          this.#screen = screen;
          this.#progress = undefined;
        },
      });
      this.#ended = { status: end?.status ?? "failed", error: end?.failure };
    } catch (error) {
      this.#ended = this.#stop.signal.aborted ? { status: "stopped" } : { status: "failed", error: messageOf(error) };
    }
    this.#gate = undefined;
    this.#person = undefined;
    this.#takeover = undefined;
  }
}
