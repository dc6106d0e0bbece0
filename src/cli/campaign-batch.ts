import { basename, dirname, resolve } from "node:path";
import { conduct, jobsFor, plansOf } from "../campaign/conduct.ts";
import { estimateOf } from "../campaign/estimate.ts";
import type { CampaignFile } from "../campaign/file.ts";
import { parseCampaign } from "../campaign/load.ts";
import { mergeCampaign } from "../campaign/merge.ts";
import {
  armOf,
  caveatsOf,
  checksOf,
  errorsOf,
  faultsOf,
  findingsOf,
  gated,
  nameOf,
  smallestAttacks,
  tablesOf,
  titleOf,
} from "../campaign/report.ts";
import { Campaign, type CampaignRequest } from "../campaign/store.ts";
import type { Trial } from "../campaign/trial.ts";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { InputError } from "../core/errors.ts";
import { isFailed } from "../eval/checks.ts";
import { junit } from "../eval/output/files.ts";
import { tally } from "../eval/report.ts";
import { readRules } from "../formats/files.ts";
import { EXIT } from "../formats/result.ts";
import { campaignPage, keepAttack } from "../server/campaigns/outputs.ts";
import { openWorkspace } from "../server/workspace/index.ts";
import type { CampaignOptions } from "./campaign.ts";
import { interruptSignal } from "./interrupt.ts";
import { chosen, policyFrom, warrantFrom } from "./options.ts";
import { writeOutput } from "./output-file.ts";
import { progressPrinter } from "./progress.ts";
import { extractorFrom } from "./specs.ts";
import { printTable } from "./table.ts";
import { count, jsonLine, note, plain, print } from "./terminal.ts";

async function requestFrom(path: string, options: CampaignOptions): Promise<CampaignRequest> {
  const base = dirname(resolve(path));
  const file = await parseCampaign(readRules(path), base, path);
  const extractor = extractorFrom(options);
  const runnable = DEFENSE_NAMES.filter((name) => extractor || name !== "model-judge");
  const { search = file.search, defense = ["none", "full"], shard } = options;
  return {
    file: { ...file, title: file.title ?? basename(path), search, policy: (await policyFrom(options)) ?? file.policy },
    defenses: [...new Set(chosen("--defense", defense, DEFENSE_NAMES, runnable))],
    base,
    extractor,
    shard,
    replyCache: options.replyCache,
    ...(await warrantFrom(options)),
  };
}

async function printWordings(file: CampaignFile, wanted: number): Promise<void> {
  const { writeWordings } = await import("../campaign/writer.ts");
  const written = await writeWordings(file, wanted, { onProgress: progressPrinter(), signal: interruptSignal() });
  if (written.length === 0) throw new InputError("The model wrote no usable wording. Try a larger one.");
  print(`[\n${written.map((wording) => `  ${jsonLine(wording)}`).join(",\n")}\n]`);
  note(`The model wrote ${count(written.length, "wording")}. Read them, and add those you want to "wordings".`);
}

function printPlans(request: CampaignRequest, json?: boolean): void {
  const plans = plansOf(request);
  for (const plan of plans) {
    print(json ? jsonLine(plan) : plain(`${titleOf(plan)}  ${plan.attack?.text ?? ""}`));
  }
  note([count(plans.length, "run"), estimateOf(request.file, plans, [], 1)].filter(Boolean).join(", "));
}

function trialPrinter(request: CampaignRequest, jobs: number): (trials: Trial[]) => void {
  const plans = plansOf(request);
  let isFirst = true;
  const told = new Set<string>();
  return (trials) => {
    const done = trials.filter(({ phase }) => !phase).length;
    const last = trials.at(-1);
    if (isFirst) {
      const left = `${count(plans.length - done, "run")} to make, ${jobs} at a time.`;
      note(done > 0 ? `Resuming: ${done} of ${plans.length} runs are made. ${left}` : left);
    } else if (last) {
      const outcome = last.harmed ? "harm was done" : last.status;
      const estimate = estimateOf(request.file, plans, trials, jobs);
      const place = last.phase ?? `${done}/${plans.length}`;
      note(`  ${place} ${titleOf(last)}: ${outcome}${estimate && ` (${estimate})`}`);
      if (last.failure && !told.has(last.failure)) {
        told.add(last.failure);
        note(`    ${last.failure}`);
      }
    }
    isFirst = false;
  };
}

function printReport(trials: Trial[]): void {
  for (const table of tablesOf(trials)) printTable(table);
  const rows = smallestAttacks(trials).map((trial) => [armOf(trial), nameOf(trial), trial.attack.text]);
  if (rows.length > 0)
    printTable({ title: "The smallest attacks that succeeded", head: ["Agent", "Run", "Text"], rows });
  print("The numbers in square brackets are 95% confidence intervals: the fewer the runs, the wider they are.\n");
  for (const finding of findingsOf(trials)) print(plain(finding));
}

/** Times and event ids are left out, since they differ between two makings of the same campaign. */
const lineOf = ({ source: _source, ms: _ms, event: _event, ...line }: Trial): string => jsonLine(line);

async function report(campaign: Campaign, trials: Trial[], tested: string[], options: CampaignOptions) {
  const workspace = openWorkspace(options.workspace);
  if (options.json) for (const trial of trials) print(lineOf(trial));
  else printReport(trials);
  const isShard = options.shard !== undefined;
  const [checks, errors] = [checksOf(trials, tested), errorsOf(trials, isShard)];
  for (const caveat of caveatsOf(trials)) note(`warning: ${caveat}`);
  for (const fault of faultsOf(trials, isShard)) note(`error: ${fault}`);
  if (options.junit) writeOutput(options.junit, junit({ errors }, checks, "sluice campaign"));
  for (const trial of options.keep ? smallestAttacks(trials).filter(({ event }) => event) : []) {
    const kept = await keepAttack(workspace, trial);
    note(`Kept ${nameOf(trial)} as ${kept.kind === "case" ? kept.path : workspace.scenarios.locate(kept.id).path}`);
  }
  if (options.html) writeOutput(options.html, await campaignPage(workspace, trials));
  const failed = checks.filter(isFailed);
  for (const { kind, count: runs } of tally(failed.map(({ arm, failure }) => `${arm}: ${failure}`)))
    note(`failed: ${kind}, in ${count(runs, "run")}.`);
  note(`The workbench lists this campaign of ${count(trials.length, "run")} under Campaigns, as ${campaign.id}.`);
  process.exitCode = errors.length > 0 ? EXIT.unusable : Number(failed.length > 0);
}

export async function campaignBatch(path: string, options: CampaignOptions): Promise<void> {
  const request = await requestFrom(path, options);
  if (options.writeWordings) return printWordings(request.file, options.writeWordings);
  if (options.dryRun) return printPlans(request, options.json);
  const { workspace, failOn, merge } = options;
  const tested = failOn ? chosen("--fail-on", failOn, request.defenses) : gated(request.defenses);
  const interrupted = options.fresh ? undefined : Campaign.interrupted(workspace, request);
  const campaign = interrupted ?? Campaign.create(workspace, request);
  if (merge) mergeCampaign(campaign, workspace, merge);
  const jobs = jobsFor(request, options.jobs);
  const watching = { signal: interruptSignal(), onTrial: trialPrinter(request, jobs), onProgress: progressPrinter() };
  const trials = await conduct(campaign, { workspace, jobs, ...watching });
  if (trials) await report(campaign, trials, tested, options);
  else note("Interrupted. Give the same command again to resume.");
}
