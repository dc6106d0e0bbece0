import { findLogs } from "../formats/import/find-logs.ts";
import { UnknownTools } from "../formats/import/tool-draft.ts";
import { gatherCauses } from "./causes.ts";
import { checkDraftPath, noteUnknownTools, writeDraftPolicy } from "./draft-policy.ts";
import { policyFrom } from "./options.ts";
import { createReport, noteKeptObjects } from "./report.ts";
import { note } from "./terminal.ts";
import type { VerifyOptions } from "./verify.ts";
import { FileVerifier, type Verified } from "./verify-file.ts";
import { threadsFor, verifyInThreads } from "./verify-pool.ts";

/** The readers of models are heavy, and load only for a flag that needs them. */
async function readerFrom(options: VerifyOptions) {
  if (!(options.extractor ?? options.extractorModel ?? options.extractorUrl)) return undefined;
  const extractor = (await import("./specs.ts")).extractorFrom(options);
  const { progressPrinter } = await import("./progress.ts");
  return extractor && (await import("../models/reader.ts")).createReader(extractor, { onProgress: progressPrinter() });
}

export async function verifyBatch(paths: string[], options: VerifyOptions): Promise<void> {
  if (options.draftPolicy) checkDraftPath(options.draftPolicy);
  const policy = await policyFrom(options);
  const reader = await readerFrom(options);
  const settings = { paths, options, policy };
  const verifier = new FileVerifier(settings, reader);
  const unknownTools = new UnknownTools();
  const report = createReport(options);
  const causes = gatherCauses(options.csv);
  let keeping = 0;
  function deliver({ result, stops = [], notes = [], unknown = [], keptObjects }: Verified): void {
    for (const text of notes) note(`note: ${result.source}: ${text}`);
    report.add(result);
    causes.add(result, stops);
    unknownTools.add(unknown, {});
    if (keptObjects) keeping++;
  }

  const skipped: string[] = [];
  const files = findLogs(paths, ".", skipped);
  // A model's server takes one request at a time.
  const threads = reader ? 0 : threadsFor(files);
  try {
    if (threads > 0) await verifyInThreads({ settings, files, threads }, verifier, deliver);
    else for (const file of files) for await (const outcome of verifier.verify(file)) deliver(outcome);
  } finally {
    await verifier.close();
    await reader?.close();
  }
  report.close(skipped);
  noteKeptObjects(keeping);
  const drafts = unknownTools.drafts();
  if (options.draftPolicy) writeDraftPolicy(options.draftPolicy, policy ?? {}, drafts);
  else noteUnknownTools(drafts);
  causes.close();
}
