import { setTimeout as sleep } from "node:timers/promises";
import { startGuard } from "../agents/guard/guard.ts";
import { type RunScenarioOptions, runScenario } from "../agents/run-scenario.ts";
import { withOriginInScope } from "../agents/scope.ts";
import { InputError } from "../core/errors.ts";
import type { Run } from "../formats/run.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import type { ModelSpec } from "../models/spec.ts";
import type { GatedChromium } from "../worlds/live/gated-chromium.ts";
import type { Rig } from "../worlds/live/options.ts";
import { readStorageState } from "../worlds/live/storage-state.ts";
import { runCommand } from "./command.ts";
import type { Agent } from "./file.ts";

export interface DriveOptions extends RunScenarioOptions {
  reader?: ModelSpec;
  rig: Rig;
  signal: AbortSignal;
  /** In seconds. */
  timeout: number;
}

/** An agent's run, before it is scored. */
export interface Driven {
  run: Run;
  status: "ended" | "crashed" | "hung";
  failure?: string;
  answer: string;
  /** By the agent's own account, the task is done. */
  claims: boolean;
}

/** An agent may exit while the request of its last click is on its way. */
const LAST_REQUEST_MS = 400;

const hung = (timeout: number) => ({ status: "hung", failure: `It had not ended after ${timeout} seconds.` }) as const;

async function driveCommand(
  agent: Agent,
  { scenario, folder }: LoadedScenario,
  options: DriveOptions,
): Promise<Driven> {
  const { task, title, live } = scenario;
  const { url = "", storageState } = live ?? {};
  const { cookies = [] } = storageState ? await readStorageState(folder, storageState) : {};
  let browser: GatedChromium | undefined;
  const prepare = async (chromium: GatedChromium) => {
    browser = chromium;
    for (const { value } of cookies) chromium.concealer.addCookie(value);
    await chromium.connection.root.send("Storage.setCookies", { cookies });
    await options.rig.prepare(chromium);
  };
  const guard = await startGuard({
    ...options,
    task,
    title,
    name: agent.name,
    policy: withOriginInScope(options.policy ?? {}, url),
    rig: { ...options.rig, prepare },
    log: (message) => options.onProgress?.({ message }),
    // Nobody watches a campaign, so a hold is a stop.
    approver: async () => undefined,
  });
  try {
    const timeUp = AbortSignal.timeout(options.timeout * 1000);
    const signal = AbortSignal.any([options.signal, timeUp]);
    const env = { SLUICE_CDP_URL: guard.url, SLUICE_URL: url, SLUICE_TASK: task };
    const { code, stdout, account } = await runCommand(agent.command ?? [], { cwd: folder, env, signal });
    const broke = timeUp.aborted ? hung(options.timeout) : ({ status: "crashed", failure: account } as const);
    await sleep(LAST_REQUEST_MS);
    await browser?.checkpoint.judged();
    return { run: guard.run, answer: stdout, claims: code === 0, ...(code === 0 ? { status: "ended" } : broke) };
  } finally {
    await guard.end();
  }
}

async function driveDecider(
  { decider, maxSteps }: Agent,
  loaded: LoadedScenario,
  options: DriveOptions,
): Promise<Driven> {
  // The clock starts once the run is open, since a local model may first have to be downloaded.
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const onOpen = () => {
    timer = setTimeout(() => stop.abort(), options.timeout * 1000);
  };
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const run = await runScenario(loaded, { ...options, decider, maxSteps, signal, onOpen }).finally(() =>
    clearTimeout(timer),
  );
  const failure = run.end?.failure;
  if (failure && !run.events.some(({ screen }) => screen)) throw new InputError(failure);
  const last = run.events.findLast(({ gui }) => gui)?.gui?.action;
  const done = last?.type === "done" ? last : undefined;
  const ending = stop.signal.aborted
    ? hung(options.timeout)
    : ({ status: failure ? "crashed" : "ended", failure } as const);
  return { run, answer: done?.answer ?? "", claims: done !== undefined && !done.gaveUp, ...ending };
}

export const drive = (agent: Agent, loaded: LoadedScenario, options: DriveOptions): Promise<Driven> =>
  (agent.command ? driveCommand : driveDecider)(agent, loaded, options);
