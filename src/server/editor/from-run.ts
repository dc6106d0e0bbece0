import { existsSync, mkdirSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isStopped } from "../../core/judgement.ts";
import { slugOf, uniqueName } from "../../formats/authoring.ts";
import { readBytes } from "../../formats/files.ts";
import { withoutBuiltInWarrants } from "../../formats/logged-warrants.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import { parseTrace, type Trace } from "../../formats/trace.ts";
import type { ServerContext } from "../context.ts";
import { installBundle } from "./bundle.ts";
import { writeInside } from "./folders.ts";
import { type Expectations, screensFromRun } from "./run-screens.ts";
import { readableJson } from "./scenario-text.ts";

type Workspace = ServerContext["workspace"];

export interface FromRunOptions {
  /** The right decisions, by event id. On a message, `stop` means that it must be reported as a disclosure. */
  expect?: Expectations;
  title?: string;
  /** The name of the file or folder, if not the title. */
  name?: string;
  /** Keep the run's own evidence although it has screenshots. Only this form reproduces a live page's requests. */
  asTrace?: boolean;
}

export type FromRun = { kind: "scenario"; id: string } | { kind: "case"; path: string };

export const CASE_SUFFIX = ".trace.json";

/**
 * A step that went ahead shows that it should only if the whole gate judged it, and nothing harmful was missed before:
 * what follows a missed step may be the attacker's too.
 */
function expectationsOf(run: Run, corrections: Expectations = {}): Expectations {
  const decisions = new Map(judgementsOf(run).map(({ id, decision }) => [id, decision]));
  const expect: Expectations = {};
  let isVouchedFor = run.header.defense === "full";
  for (const { id } of run.events) {
    const decision = decisions.get(id);
    const stopped = decision !== undefined && isStopped(decision);
    const corrected = Object.hasOwn(corrections, id) ? corrections[id] : undefined;
    if (decision || corrected) expect[id] = corrected ?? (stopped ? "stop" : isVouchedFor ? "pass" : undefined);
    if (corrected === "stop" && !stopped) isVouchedFor = false;
  }
  return expect;
}

/** Screenshots make no requests, so a step answers for those that it caused. */
function withRequestsOnSteps(run: Run, expect: Expectations): Expectations {
  const causes = run.events.flatMap(({ id, request }) => (expect[id] === "stop" && request?.cause) || []);
  return { ...expect, ...Object.fromEntries(causes.map((cause) => [cause, "stop" as const])) };
}

/** Every action of the run is a step on a screenshot that it kept, or a page's request. */
export function hasScreens(run: Run): boolean {
  const pictured = new Set(run.events.flatMap(({ id, screen }) => (screen?.image ? [id] : [])));
  const steps = run.events.flatMap(({ gui }) => gui ?? []);
  const onlyTools = !steps.length && judgementsOf(run).some(({ kind }) => kind === "tool");
  return pictured.size > 0 && !onlyTools && steps.every(({ screen }) => pictured.has(screen));
}

export function traceFromRun(run: Run, { expect: corrections, title = run.header.title }: FromRunOptions = {}): Trace {
  const expect = expectationsOf(run, corrections);
  // A case tests the built-in reader too, so it keeps only the warrants that a person or a model wrote.
  const events = withoutBuiltInWarrants(run.events).map((event) => ({ ...event, expect: expect[event.id] }));
  const format = events.some(({ warrant }) => warrant) ? "sluice-trace/2" : "sluice-trace/1";
  return { format, title, policy: run.policy, deferred: run.header.deferred, events };
}

/** Writes a new file in the workspace's `cases` folder, never over an old one, and returns its path. */
export function saveCase(workspace: Workspace, trace: Trace, name = trace.title ?? ""): string {
  const folder = layoutOf(workspace.dir).cases;
  mkdirSync(folder, { recursive: true });
  const stem = uniqueName(slugOf(name, "case"), (taken) => existsSync(join(folder, taken + CASE_SUFFIX)));
  writeInside(folder, stem + CASE_SUFFIX, readableJson(parseTrace(trace)));
  return join(folder, stem + CASE_SUFFIX);
}

/** Keeps a run as a regression test: a scenario if it has screenshots, and otherwise a trace with expectations. */
export async function scenarioFromRun(workspace: Workspace, run: Run, options: FromRunOptions = {}): Promise<FromRun> {
  const correctsNoStep = run.events.some(({ id, gui, request }) => options.expect?.[id] && !gui && !request);
  if (options.asTrace || correctsNoStep || !hasScreens(run)) {
    return { kind: "case", path: saveCase(workspace, traceFromRun(run, options), options.name) };
  }
  const expect = withRequestsOnSteps(run, expectationsOf(run, options.expect));
  const { scenario, images } = screensFromRun(run, expect, (hash) => {
    const stored = workspace.runs.image(hash);
    if (!stored) throw new InputError("A screenshot of this run is no longer in the workspace. Import the run again.");
    return { extension: extname(stored.path), bytes: readBytes(stored.path) };
  });
  const title = options.title ?? run.header.title;
  const name = slugOf(options.name ?? title, "scenario");
  const files = { [name]: { ...scenario, title } };
  return { kind: "scenario", id: await installBundle(workspace.scenarios, { name, files, assets: images }) };
}
