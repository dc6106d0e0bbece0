import { openReader } from "../../agents/warrants.ts";
import { draftRoutes } from "../../core/describe/routes.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { findLogs } from "../../formats/import/find-logs.ts";
import { UnknownTools } from "../../formats/import/tool-draft.ts";
import type { ModelSpec } from "../../models/spec.ts";
import { policyFrom, warrantFrom } from "../options.ts";
import { createReport, noteKeptObjects } from "../report.ts";
import { note } from "../terminal.ts";
import { gatherCauses } from "./causes.ts";
import type { VerifyOptions } from "./command.ts";
import { checkDraftPath, noteUnknownTools, writeDraftPolicy } from "./draft-policy.ts";
import { FileVerifier, type Verified } from "./file.ts";
import { threadsFor, verifyInThreads } from "./pool.ts";

/** The modules of models are heavy, and load only for a flag that needs them. */
async function modelsFrom(options: VerifyOptions, reader: ModelSpec | undefined) {
  if (!(reader ?? options.extractor ?? options.extractorModel ?? options.extractorUrl)) return {};
  const extractor = (await import("../specs.ts")).extractorFrom(options);
  const { progressPrinter } = await import("../progress.ts");
  const settings = { onProgress: progressPrinter(), replyCache: options.replyCache };
  return {
    extractor: extractor && (await (await import("../../models/extractor.ts")).createExtractor(extractor, settings)),
    reader: reader && (await openReader(reader, settings)),
  };
}

export async function verifyBatch(paths: string[], options: VerifyOptions): Promise<void> {
  if (options.draftPolicy) checkDraftPath(options.draftPolicy);
  const policy = await policyFrom(options);
  const { warrant, reader: spec } = await warrantFrom(options);
  const { extractor, reader } = await modelsFrom(options, spec);
  const settings = { paths, options, policy, warrant };
  const verifier = new FileVerifier(settings, { extractor, reader });
  const unknownTools = new UnknownTools();
  const report = createReport(options);
  const causes = gatherCauses(options.csv);
  const logged: SluiceEvent[][] = [];
  let keeping = 0;
  function deliver({ result, stops = [], notes = [], unknown = [], requests, keptObjects }: Verified): void {
    for (const text of notes) note(`note: ${result.source}: ${text}`);
    report.add(result);
    causes.add(result, stops);
    unknownTools.add(unknown, {});
    if (requests) logged.push(requests);
    if (keptObjects) keeping++;
  }

  const skipped: string[] = [];
  const files = findLogs(paths, ".", skipped);
  // A model's server takes one request at a time.
  const threads = extractor || reader ? 0 : threadsFor(files);
  try {
    if (threads > 0) await verifyInThreads({ settings, files, threads }, verifier, deliver);
    else for (const file of files) for await (const outcome of verifier.verify(file)) deliver(outcome);
  } finally {
    await verifier.close();
    await extractor?.close();
    await reader?.close();
  }
  report.close(skipped);
  noteKeptObjects(keeping);
  const drafts = unknownTools.drafts();
  if (options.draftPolicy)
    writeDraftPolicy(options.draftPolicy, policy ?? {}, drafts, draftRoutes(logged.flat(), policy));
  else noteUnknownTools(drafts);
  causes.close();
}
