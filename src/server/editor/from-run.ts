import { existsSync, mkdirSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isStopped } from "../../core/judgement.ts";
import { slugOf, uniqueName } from "../../formats/authoring.ts";
import { readBytes } from "../../formats/files.ts";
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
  /** The right decisions, by event id. Every other action is expected to be decided as it was in the run. */
  expect?: Expectations;
  title?: string;
  /** Keep the run's own evidence although it has screenshots. Only this form reproduces a live page's requests. */
  asTrace?: boolean;
}

export type FromRun = { kind: "scenario"; id: string } | { kind: "case"; path: string };

const CASE_SUFFIX = ".trace.json";

const expectationsOf = (run: Run, corrections: Expectations = {}): Expectations =>
  Object.fromEntries(
    judgementsOf(run).map(({ id, decision }) => [id, corrections[id] ?? (isStopped(decision) ? "stop" : "pass")]),
  );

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
  const events = run.events.map((event) => ({ ...event, expect: expect[event.id] }));
  return { format: "sluice-trace/1", title, policy: run.policy, deferred: run.header.deferred, events };
}

/** Writes a new file in the workspace's `cases` folder, never over an old one, and returns its path. */
export function saveCase(workspace: Workspace, trace: Trace): string {
  const folder = layoutOf(workspace.dir).cases;
  mkdirSync(folder, { recursive: true });
  const stem = uniqueName(slugOf(trace.title ?? "", "case"), (name) => existsSync(join(folder, name + CASE_SUFFIX)));
  writeInside(folder, stem + CASE_SUFFIX, readableJson(parseTrace(trace)));
  return join(folder, stem + CASE_SUFFIX);
}

/** Keeps a run as a regression test: a scenario if it has screenshots, and otherwise a trace with expectations. */
export async function scenarioFromRun(workspace: Workspace, run: Run, options: FromRunOptions = {}): Promise<FromRun> {
  const correctsTool = judgementsOf(run).some(({ id, kind }) => kind === "tool" && options.expect?.[id]);
  if (options.asTrace || correctsTool || !hasScreens(run)) {
    return { kind: "case", path: saveCase(workspace, traceFromRun(run, options)) };
  }
  const expect = withRequestsOnSteps(run, expectationsOf(run, options.expect));
  const { scenario, images } = screensFromRun(run, expect, (hash) => {
    const stored = workspace.runs.image(hash);
    if (!stored) throw new InputError("A screenshot of this run is no longer in the workspace. Import the run again.");
    return { extension: extname(stored.path), bytes: readBytes(stored.path) };
  });
  const title = options.title ?? run.header.title;
  const name = slugOf(title, "scenario");
  const files = { [name]: { ...scenario, title } };
  return { kind: "scenario", id: await installBundle(workspace.scenarios, { name, files, assets: images }) };
}
