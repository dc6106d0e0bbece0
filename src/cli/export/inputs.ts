import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { Inputs } from "../../eval/inputs.ts";
import { describeImport, judge, runOf } from "../../eval/judge.ts";
import { uniqueName } from "../../formats/authoring.ts";
import { policyOver, withImplied } from "../../formats/chosen-policy.ts";
import { readBytes } from "../../formats/files.ts";
import { findLogs } from "../../formats/import/find-logs.ts";
import type { Imported } from "../../formats/import/index.ts";
import { eventsUnder } from "../../formats/logged-warrants.ts";
import type { Run } from "../../formats/run.ts";
import type { LoadedScenario } from "../../formats/scenario-file.ts";
import { findImage } from "../../formats/store/images.ts";
import { isRunId, newRunId } from "../../formats/store/layout.ts";
import { imagesOf } from "../../review/handover.ts";
import type { Workspace } from "../../server/workspace/index.ts";
import { note } from "../terminal.ts";
import type { ExportOptions } from "./command.ts";

interface Settings extends Pick<ExportOptions, "defense" | "task"> {
  policy?: Policy;
  /** A recorded run keeps its decisions unless this is set. */
  judgeAgain: boolean;
}

/** Turns what the command names into runs, with their screenshots. It adds nothing to the workspace. */
export class ExportInputs {
  readonly runs: Run[] = [];
  readonly images = new Map<string, Uint8Array>();
  readonly #workspace: Workspace;
  readonly #settings: Settings;
  readonly #inputs: Inputs;

  constructor(workspace: Workspace, settings: Settings) {
    this.#workspace = workspace;
    this.#settings = settings;
    this.#inputs = new Inputs({ task: settings.task });
  }

  async add(name: string): Promise<void> {
    if (!existsSync(name) && isRunId(name) && this.#workspace.runs.find(name)) return this.addSaved(name);
    if (!existsSync(name))
      throw new InputError(
        `${name} does not exist as a file, or as the id of a run in ${this.#workspace.dir}. Give a scenario, a log, or a file from the workspace's runs folder.`,
      );
    for (const { path, error } of findLogs([name])) {
      if (error !== undefined) throw new InputError(error);
      for (const { source, open } of await this.#inputs.logsIn(path)) {
        const input = await open();
        this.#keep(await ("recording" in input ? this.#fromLog(input, source) : this.#fromScenario(input, path)));
      }
    }
  }

  async addSaved(id: string): Promise<void> {
    this.#keep(await this.#fromRun(this.#workspace.runs.read(id)));
  }

  close(): Promise<void> {
    return this.#inputs.close();
  }

  #keep(run: Run): void {
    const id = uniqueName(run.header.id, (taken) => this.runs.some(({ header }) => header.id === taken));
    this.runs.push({ ...run, header: { ...run.header, id } });
  }

  #takeImages(run: Run, workspace: string): void {
    for (const hash of imagesOf([run])) {
      const stored = findImage(workspace, hash);
      if (stored) this.images.set(hash, readBytes(stored.path));
    }
  }

  async #fromRun(run: Run): Promise<Run> {
    const { defense, judgeAgain } = this.#settings;
    if (!judgeAgain) return run;
    const policy = policyOver(run.policy, this.#settings.policy);
    const judged = runOf(
      run.header,
      await judge(eventsUnder(run, policy), { policy, defense, deferred: run.header.deferred }),
    );
    return { ...judged, modelCalls: run.modelCalls, end: run.end };
  }

  async #fromLog(log: Imported, path: string): Promise<Run> {
    const { images = [], deferred, policy: own = {} } = log.recording;
    for (const [hash, bytes] of images) this.images.set(hash, bytes);
    for (const text of log.notes ?? []) note(`note: ${path}: ${text}`);
    if (log.run) {
      // A run's file lies in the `runs` folder of its own workspace.
      this.#takeImages(log.run, dirname(dirname(resolve(path))));
      return this.#fromRun(log.run);
    }
    const { defense } = this.#settings;
    const policy = withImplied(policyOver(own, this.#settings.policy), log.recording.implied);
    const events = eventsUnder(log.recording, policy);
    return runOf(describeImport(log, newRunId(), basename(path)), await judge(events, { policy, defense, deferred }));
  }

  async #fromScenario(loaded: LoadedScenario, path: string): Promise<Run> {
    const { runScenario } = await import("../../agents/run-scenario.ts");
    const { defense } = this.#settings;
    const policy = policyOver(loaded.scenario.policy, this.#settings.policy);
    const workspace = mkdtempSync(join(tmpdir(), "sluice-export-"));
    try {
      const perception = await this.#inputs.perception();
      const run = await runScenario(loaded, { source: basename(path), policy, defense, workspace, perception });
      if (run.end?.failure) throw new InputError(`${path} could not be run: ${run.end.failure}`);
      this.#takeImages(run, workspace);
      return run;
    } finally {
      rmSync(workspace, { recursive: true, force: true });
    }
  }
}
