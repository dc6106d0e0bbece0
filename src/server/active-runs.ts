import { liveScenario, type RunScenarioOptions } from "../agents/run-scenario.ts";
import { checkOneSource } from "../agents/warrants.ts";
import { InputError } from "../core/errors.ts";
import type { Perception } from "../evidence/perception.ts";
import { givenWarrant } from "../formats/logged-warrants.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import { newRunId } from "../formats/store/layout.ts";
import { DeciderSpec } from "../models/spec.ts";
import { ActiveRun } from "./active-run.ts";
import { Conflict } from "./errors.ts";
import type { RunRequest } from "./run-request.ts";
import type { Workspace } from "./workspace/index.ts";

type Subject = { loaded: LoadedScenario } & Pick<
  RunScenarioOptions,
  "scenarioId" | "source" | "fork" | "policy" | "defense"
> &
  Pick<RunRequest, "warrant">;

/** The runs that this server has started. */
export class ActiveRuns {
  readonly #runs = new Map<string, ActiveRun>();
  readonly #requests = new Map<string, RunRequest>();
  readonly #workspace: Workspace;
  readonly #perception: Perception;
  readonly #origin: string;

  constructor(workspace: Workspace, perception: Perception, origin: string) {
    this.#workspace = workspace;
    this.#perception = perception;
    this.#origin = origin;
  }

  /** Starts a run and returns its id at once. What goes wrong from then on is in the run's state. */
  async start(request: RunRequest): Promise<string> {
    checkOneSource(request);
    const { loaded, ...subject } = await this.#subjectOf(request);
    const { decider, extractor, describeIcons, maxSteps, policy = subject.policy, defense = subject.defense } = request;
    const warrant = request.warrant ?? (request.reader ? undefined : subject.warrant);
    const id = newRunId();
    const options: RunScenarioOptions = {
      ...subject,
      id,
      decider,
      extractor,
      warrant,
      reader: request.reader,
      describeIcons,
      maxSteps,
      policy,
      defense,
      workspace: this.#workspace.dir,
      perception: this.#perception,
      workbench: this.#origin,
      approver: "workbench",
    };
    this.#runs.set(id, new ActiveRun(loaded, options, request.paused));
    this.#requests.set(
      id,
      request.fork ? { ...request, fork: undefined, scenario: subject.scenarioId, warrant } : request,
    );
    return id;
  }

  /** What would start this run again: what was asked of this server, or else as much as the run's header says. */
  requestOf(id: string): RunRequest {
    const asked = this.#requests.get(id);
    if (asked) return asked;
    const { header, events } = this.#workspace.runs.read(id);
    const { scenario, source = "", task, decider, defense } = header;
    return {
      ...(scenario === undefined ? { live: { url: source, task } } : { scenario }),
      decider: DeciderSpec.safeParse({ name: decider.name, model: decider.model }).data,
      warrant: givenWarrant(events),
      defense,
    };
  }

  find(id: string): ActiveRun | undefined {
    return this.#runs.get(id);
  }

  forget(id: string): void {
    this.#runs.delete(id);
    this.#requests.delete(id);
  }

  controlled(id: string): ActiveRun {
    const run = this.#runs.get(id);
    if (!run?.state.controllable) throw new Conflict("The run has ended, or another program drives it.");
    return run;
  }

  async close(): Promise<void> {
    for (const run of this.#runs.values()) run.command("stop");
    await Promise.all([...this.#runs.values()].map((run) => run.closed));
  }

  async #subjectOf({ scenario = "", live, fork }: RunRequest): Promise<Subject> {
    const { scenarios, runs } = this.#workspace;
    if (live) return { loaded: liveScenario(live.url, live.task), source: live.url };
    if (!fork) return { loaded: await scenarios.load(scenario), scenarioId: scenario, source: scenario };

    const run = runs.read(fork.run);
    const { scenario: scenarioId, source, policy, defense, world, decider } = run.header;
    const warrant = givenWarrant(run.events);
    const inherited = { scenarioId, source, policy, defense, warrant, fork: { run, event: fork.event } };
    if (world !== "screens" || decider.kind === "import") {
      throw new InputError("Only a run of a screenshot scenario can be forked. Make a scenario of this run first.");
    }
    if (scenarioId === undefined) {
      throw new InputError(
        `The run's scenario is not in this workspace. Copy it into ${scenarios.dir} and run it there.`,
      );
    }
    return { ...inherited, loaded: await scenarios.load(scenarioId) };
  }
}
