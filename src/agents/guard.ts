import { messageOf } from "../core/errors.ts";
import { isStopped, type Judgement } from "../core/judgement.ts";
import type { Run } from "../formats/run.ts";
import { startGatedChromium } from "../worlds/live/gated-chromium.ts";
import type { GatedOptions } from "../worlds/live/options.ts";
import { startRelay } from "../worlds/live/relay/server.ts";
import { createDemoSites } from "../worlds/live/sites/index.ts";
import type { Gate } from "./gate-types.ts";
import { GuardSupervisor } from "./guard-supervisor.ts";
import { type GuardAgentOptions, openOwnRun } from "./own-run.ts";

export interface GuardOptions extends GuardAgentOptions, Pick<GatedOptions, "headed" | "log"> {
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

export async function startGuard(options: GuardOptions): Promise<Guard> {
  const gate = await openOwnRun(options, {
    world: "live",
    decider: { kind: "agent", name: "guard" },
    onRecord(record) {
      if (record.kind === "decision" && isStopped(record.judgement.decision)) options.onStop?.(record.judgement);
    },
  });
  try {
    return await guardWith(gate, options);
  } catch (error) {
    await gate.end({ status: "failed", failure: messageOf(error) });
    throw error;
  }
}

async function guardWith(gate: Gate, { task, headed, log, signal }: GuardOptions): Promise<Guard> {
  const { run, request, carriesProtected } = gate;
  const sites = createDemoSites();
  const chromium = await startGatedChromium({
    task,
    headed,
    log,
    sites,
    carriesProtected,
    policy: run.policy,
    gate: request,
  });
  const supervisor = new GuardSupervisor(gate, chromium);
  // Many clients take the first tab, and expect that there is one.
  const relay = await chromium.connection.root
    .send("Target.createTarget", { url: "about:blank" })
    .then(() => startRelay(chromium.connection, supervisor))
    .catch(async (error) => {
      await chromium.close();
      throw error;
    });
  chromium.reach.protect(relay.port);

  let stop = () => {};
  const ended = new Promise<void>((resolve) => {
    stop = resolve;
    void chromium.connection.closed.then(resolve);
  }).then(async () => {
    signal?.removeEventListener("abort", stop);
    gate.dismiss();
    relay.close();
    await chromium.close();
    await supervisor.idle();
    return gate.end();
  });
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();

  const end = () => {
    stop();
    return ended;
  };
  return { url: relay.url, run, ended, end };
}
