import { messageOf } from "../../core/errors.ts";
import { isStopped, type Judgement } from "../../core/judgement.ts";
import type { Run, RunHeader, RunRecord } from "../../formats/run.ts";
import { startGatedChromium } from "../../worlds/live/gated-chromium.ts";
import type { LiveOptions } from "../../worlds/live/options.ts";
import { namedIn } from "../../worlds/live/proxy/reach.ts";
import { startRelay } from "../../worlds/live/relay/server.ts";
import { createDemoSites } from "../../worlds/live/sites/index.ts";
import { askingOnce } from "../gate/asking-once.ts";
import type { Approver, Gate } from "../gate/types.ts";
import { type GuardAgentOptions, openOwnRun } from "../own-run.ts";
import { GuardSteps } from "./steps.ts";
import { GuardSupervisor } from "./supervisor.ts";
import { GuardWitness } from "./witness.ts";

export interface GuardOptions extends GuardAgentOptions, Pick<LiveOptions, "headed" | "log" | "workbench" | "rig"> {
  /** The agent's name in the run. */
  name?: string;
  /** Called for each input or request as it is held or blocked. A held one may still be approved. */
  onStop?(judgement: Judgement): void;
}

/** A gated browser that an outside agent attaches to. */
export interface Guard {
  /** The DevTools Protocol URL. Whoever has it can drive the browser. */
  url: string;
  /** The run so far. */
  run: Run;
  /** Resolves when the run has ended: by `end`, by the signal, or because the browser closed. */
  ended: Promise<Run>;
  /** Closes the browser and ends the run. */
  end(): Promise<Run>;
}

/** A run that a gated browser is part of. */
export interface GuardedRun {
  gate: Gate;
  /** Adds a listener for each record that the run's log gets. */
  listen(listener: (record: RunRecord) => void): void;
}

/** Opens a run for an outside agent, which is free to try again what was stopped. */
export async function openGuardedRun(
  options: GuardOptions,
  kind: Pick<RunHeader, "world" | "decider"> & { mayLackTask?: boolean },
  asking = (approver: Approver) => approver,
): Promise<GuardedRun> {
  const listeners: ((record: RunRecord) => void)[] = [];
  const gate: Gate = await openOwnRun(options, {
    ...kind,
    asking: (approver) => askingOnce(asking(approver), () => gate.run),
    onRecord(record) {
      if (record.kind === "decision" && isStopped(record.judgement.decision)) options.onStop?.(record.judgement);
      for (const listener of listeners) listener(record);
    },
  });
  return { gate, listen: (listener) => void listeners.push(listener) };
}

export async function startGuard(options: GuardOptions): Promise<Guard> {
  const { name = "guard" } = options;
  const guarded = await openGuardedRun(options, { world: "live", decider: { kind: "agent", name } });
  const { gate } = guarded;
  const browser = await guardBrowser(guarded, options).catch(async (error) => {
    await gate.end({ status: "failed", failure: messageOf(error) });
    throw error;
  });

  const { signal } = options;
  let stop = () => {};
  const ended = new Promise<void>((resolve) => {
    stop = resolve;
    void browser.closed.then(resolve);
  }).then(async () => {
    signal?.removeEventListener("abort", stop);
    gate.dismiss();
    await browser.close();
    return gate.end();
  });
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();

  const end = () => {
    stop();
    return ended;
  };
  return { url: browser.url, run: gate.run, ended, end };
}

export interface GuardedBrowser {
  url: string;
  closed: Promise<void>;
  /** Resolves once no input or request is with the gate, or waiting for a person. */
  settled(): Promise<void>;
  /** A copy of something read from its pages, without their cookies. */
  conceal<T extends object>(evidence: T): T;
  /** Resolves once all that the browser did has been recorded. Dismiss the gate's questions first. */
  close(): Promise<void>;
}

/** Starts a browser whose inputs, scripts and requests are steps of the run. */
export async function guardBrowser(
  { gate, listen }: GuardedRun,
  { headed, workbench, rig, log = console.error }: Pick<GuardOptions, "headed" | "log" | "workbench" | "rig">,
): Promise<GuardedBrowser> {
  const { run, carriesProtected } = gate;
  let steps: GuardSteps | undefined;
  const chromium = await startGatedChromium({
    task: run.header.task,
    headed,
    log,
    workbench,
    sites: rig?.sites ?? createDemoSites(),
    carriesProtected,
    policy: run.policy,
    async gate(request, source) {
      const isReleased = await gate.request(request, source);
      if (!isReleased) gate.idle().catch((error) => steps?.fail(error));
      return isReleased;
    },
  });
  const witness = new GuardWitness(gate, chromium);
  steps = new GuardSteps(gate, chromium, witness, log);
  listen((record) => {
    steps.hear(record);
    if (record.kind === "event" && record.event.type === "root")
      chromium.reach.add(namedIn(String(record.event.output)));
  });
  const supervisor = new GuardSupervisor(gate, chromium, witness, steps);
  // Many clients take the first tab, and expect that there is one.
  const relay = await Promise.resolve()
    .then(() => rig?.prepare(chromium))
    .then(() => chromium.connection.root.send("Target.createTarget", { url: "about:blank" }))
    .then(() => startRelay(chromium.connection, supervisor))
    .catch(async (error) => {
      await chromium.close();
      throw error;
    });
  chromium.reach.protect(relay.port);
  return {
    url: relay.url,
    closed: chromium.connection.closed,
    settled: () => supervisor.idle().then(() => chromium.checkpoint.judged()),
    conceal: (evidence) => chromium.concealer.page(evidence),
    async close() {
      relay.close();
      await chromium.close();
      await supervisor.idle();
    },
  };
}
