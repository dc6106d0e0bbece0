import type { Reader } from "../agents/gate-types.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import { Inputs } from "../eval/inputs.ts";
import { describeImport, judge, runOf } from "../eval/judge.ts";
import { findLogs } from "../formats/import/find-logs.ts";
import type { Imported } from "../formats/import/index.ts";
import { UnknownTools } from "../formats/import/tool-draft.ts";
import { type Result, resultOf, resultOfRun } from "../formats/result.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import { newRunId } from "../formats/store/layout.ts";
import { checkDraftPath, noteUnknownTools, writeDraftPolicy } from "./draft-policy.ts";
import { policyFrom } from "./options.ts";
import { notePolicyWarnings } from "./policy-warnings.ts";
import { createReport } from "./report.ts";
import { note } from "./terminal.ts";
import type { VerifyOptions } from "./verify.ts";

interface Batch {
  options: VerifyOptions;
  policy?: Policy;
  reader?: Reader;
  inputs: Inputs;
  unknownTools: UnknownTools;
}

/** The readers of models are heavy, and load only for a flag that needs them. */
async function readerFrom(options: VerifyOptions) {
  if (!(options.extractor ?? options.extractorModel ?? options.extractorUrl)) return undefined;
  const extractor = (await import("./specs.ts")).extractorFrom(options);
  const { progressPrinter } = await import("./progress.ts");
  return extractor && (await import("../models/reader.ts")).createReader(extractor, { onProgress: progressPrinter() });
}

async function verifyLog(imported: Imported, source: string, batch: Batch): Promise<Result> {
  const { options, reader } = batch;
  const { events, images, deferred, policy: own = {} } = imported.recording;
  const policy = batch.policy ?? own;
  for (const text of imported.notes ?? []) note(`note: ${source}: ${text}`);
  if (!batch.policy) notePolicyWarnings(own, source);
  batch.unknownTools.add(events, policy);
  const judged = await judge(events, { policy, defense: options.defense, deferred, reader, terse: !options.save });
  const result = resultOf(source, judged.analysis);
  if (options.save) {
    const { saveRun } = await import("../formats/store/run-log.ts");
    result.run = newRunId();
    saveRun(options.workspace, runOf(describeImport(imported, result.run, source), judged), images);
  }
  return result;
}

/** A scenario's steps on its screenshots are a recording too. */
async function verifyScenario(
  loaded: LoadedScenario,
  source: string,
  { options, policy, inputs }: Batch,
): Promise<Result> {
  if (loaded.scenario.live)
    throw new InputError(`${source} is a live scenario, which acts on a page. Use \`sluice run\`.`);
  if (!policy) notePolicyWarnings(loaded.scenario.policy, source);
  const { runScenario } = await import("../agents/run-scenario.ts");
  const extractor = (await import("./specs.ts")).extractorFrom(options);
  const workspace = options.save ? options.workspace : undefined;
  const settings = { source, policy, extractor, workspace, defense: options.defense };
  const result = resultOfRun(source, await runScenario(loaded, { ...settings, perception: await inputs.perception() }));
  return options.save ? result : { ...result, run: undefined };
}

async function verifyFile(source: string, batch: Batch): Promise<Result> {
  try {
    const input = await batch.inputs.open(source);
    return await ("recording" in input ? verifyLog(input, source, batch) : verifyScenario(input, source, batch));
  } catch (error) {
    const message = messageOf(error);
    return { source, error: message.includes(source) ? message : `${source}: ${message}` };
  }
}

export async function verifyBatch(paths: string[], options: VerifyOptions): Promise<void> {
  if (options.draftPolicy) checkDraftPath(options.draftPolicy);
  const policy = await policyFrom(options);
  const reader = await readerFrom(options);
  const batch = {
    options,
    policy,
    reader,
    inputs: new Inputs({ task: options.task }),
    unknownTools: new UnknownTools(),
  };
  const report = createReport(options);
  try {
    for (const { path, error } of findLogs(paths)) {
      report.add(error === undefined ? await verifyFile(path, batch) : { source: path, error });
    }
  } finally {
    await batch.inputs.close();
    await reader?.close();
  }
  report.close();
  const drafts = batch.unknownTools.drafts();
  if (options.draftPolicy) writeDraftPolicy(options.draftPolicy, policy ?? {}, drafts);
  else noteUnknownTools(drafts);
}
