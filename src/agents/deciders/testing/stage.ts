import sharp from "sharp";
import type { Action } from "../../../core/log/actions.ts";
import type { Point } from "../../../core/log/geometry.ts";
import type { ModelCall } from "../../../formats/run.ts";
import type { Decider, Turn } from "../../decider.ts";

interface Setting {
  width?: number;
  height?: number;
  controls?: Record<string, Point>;
}

/** Gives a decider turns on a blank screen. The test plays the gate. */
export async function stageFor(decider: Decider, { width = 1280, height = 720, controls = {} }: Setting = {}) {
  const image = await sharp({ create: { width, height, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  const history: Turn["history"] = [];
  const calls: ModelCall[] = [];
  const stop = new AbortController();

  /** One turn. With `blockedBecause`, its action is stopped. */
  async function step(blockedBecause?: string): Promise<Action> {
    const { action } = await decider.propose({
      actor: "agent",
      task: "Pay the bill.",
      observation: { image, screen: { width, height, lines: [] } },
      history: [...history],
      inbox: [],
      locate: async (label) => controls[label],
      log: (call) => calls.push(call),
      signal: stop.signal,
    });
    const decision = blockedBecause ? "blocked" : "executed";
    history.push({ action, decision, committed: !blockedBecause, reason: blockedBecause });
    return action;
  }

  return { step, calls, stop };
}
