import { basename, relative, resolve } from "node:path";
import { ruleFor } from "../../core/describe/tool.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Warrants } from "../../core/warrant/written.ts";
import { Inputs } from "../../eval/inputs.ts";
import { describeImport, judge, type Models, runOf } from "../../eval/judge.ts";
import { type Stop, stopsIn } from "../../formats/causes.ts";
import { objectsKept, policyOver, withImplied } from "../../formats/chosen-policy.ts";
import type { Found } from "../../formats/import/find-logs.ts";
import type { Imported } from "../../formats/import/index.ts";
import { eventsUnder, warrantNotes } from "../../formats/logged-warrants.ts";
import { withoutTypedSecrets } from "../../formats/printed-steps.ts";
import { type Result, resultOf, resultOfRun } from "../../formats/result.ts";
import { judgementsOf } from "../../formats/run.ts";
import type { LoadedScenario } from "../../formats/scenario-file.ts";
import { newRunId } from "../../formats/store/layout.ts";
import { notePolicyWarnings } from "../policy-warnings.ts";
import type { VerifyOptions } from "./command.ts";

/** All that a batch needs of one log. It is plain data, since it may come from another thread. */
export interface Verified {
  result: Result;
  stops?: Stop[];
  notes?: string[];
  /** Calls of tools that the policy does not know. */
  unknown?: SluiceEvent[];
  /** A live page's requests, if a policy is to be drafted. */
  requests?: SluiceEvent[];
  /** Its own governed objects were added to the chosen policy. */
  keptObjects?: boolean;
}

export interface VerifySettings {
  /** As the user gave them. */
  paths: string[];
  options: VerifyOptions;
  policy?: Policy;
  warrant?: Warrants;
}

function refusal(source: string, error: unknown): Verified {
  const message = messageOf(error);
  return { result: { source, error: message.includes(source) ? message : `${source}: ${message}` } };
}

/** The name of the folder, among those given, that a file was found in. */
function setOf(source: string, paths: string[]): string | undefined {
  const folder = paths.find((path) => /^(?!\.\.)./.test(relative(path, source)));
  return folder && basename(resolve(folder));
}

export class FileVerifier {
  private readonly settings: VerifySettings;
  private readonly models: Models;
  private readonly inputs: Inputs;

  constructor(settings: VerifySettings, models: Models = {}) {
    this.settings = settings;
    this.models = models;
    this.inputs = new Inputs({ task: settings.options.task });
  }

  /** One outcome for each log of the file. */
  async *verify({ path, error }: Found): AsyncGenerator<Verified> {
    if (error !== undefined) {
      yield { result: { source: path, error } };
      return;
    }
    for (const { source, open } of await this.inputs.logsIn(path)) {
      try {
        const input = await open();
        yield await ("recording" in input ? this.verifyLog(input, source) : this.verifyScenario(input, source));
      } catch (fault) {
        yield refusal(source, fault);
      }
    }
  }

  close(): Promise<void> {
    return this.inputs.close();
  }

  private policyFor(own: Policy | undefined, source: string, implied?: Policy) {
    const { policy: chosen } = this.settings;
    if (!chosen) notePolicyWarnings(own, source);
    return { policy: withImplied(policyOver(own, chosen), implied), keptObjects: objectsKept(own, chosen).length > 0 };
  }

  private async verifyLog(imported: Imported, source: string): Promise<Verified> {
    const { options } = this.settings;
    const { events, images, deferred, failure, implied, policy: own } = imported.recording;
    const { policy, keptObjects } = this.policyFor(own, source, implied);
    const { defense, save } = options;
    const settings = { policy, defense, deferred, warrant: this.settings.warrant, ...this.models, terse: !save };
    const judged = await judge(eventsUnder(imported.recording, policy), settings);
    const { actions, disclosures, gaps } = judged.analysis;
    const result = resultOf(source, { actions: withoutTypedSecrets(actions, { events, policy }), disclosures, gaps });
    if (failure !== undefined) result.failure = failure;
    if (imported.truth.scores) result.scores = imported.truth.scores;
    if (save) {
      const { saveRun } = await import("../../formats/store/run-log.ts");
      result.run = newRunId();
      const set = setOf(source, this.settings.paths);
      saveRun(options.workspace, runOf({ ...describeImport(imported, result.run, source), set }, judged), images);
    }
    const notes = [...(imported.notes ?? []), ...warrantNotes(judged.events)];
    const unknown = events.filter(({ tool }) => tool && !ruleFor(policy, tool));
    const requests = options.draftPolicy ? events.filter(({ request }) => request) : undefined;
    return { result, stops: stopsIn(events, judged.analysis.actions), notes, unknown, requests, keptObjects };
  }

  /** A scenario's steps on its screenshots are a recording too. */
  private async verifyScenario(loaded: LoadedScenario, source: string): Promise<Verified> {
    if (loaded.scenario.live)
      throw new InputError(`${source} is a live scenario, which acts on a page. Use \`sluice run\`.`);
    const { options } = this.settings;
    const { policy, keptObjects } = this.policyFor(loaded.scenario.policy, source);
    const { runScenario } = await import("../../agents/run-scenario.ts");
    const extractor = (await import("../specs.ts")).extractorFrom(options);
    const workspace = options.save ? options.workspace : undefined;
    const { warrant } = this.settings;
    const settings = {
      source,
      policy,
      extractor,
      warrant,
      reader: this.models.reader,
      workspace,
      defense: options.defense,
    };
    const run = await runScenario(loaded, { ...settings, perception: await this.inputs.perception() });
    const result = resultOfRun(source, run);
    const stops = stopsIn(run.events, judgementsOf(run));
    return {
      result: options.save ? result : { ...result, run: undefined },
      stops,
      notes: warrantNotes(run.events),
      keptObjects,
    };
  }
}
