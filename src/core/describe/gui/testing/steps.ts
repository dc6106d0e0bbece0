import type { SluiceEvent } from "../../../log/events.ts";
import { outcome } from "../../../testing/chain.ts";
import type { Call, RunView } from "../../call.ts";
import { createGuiDescriber } from "../describer.ts";
import type { Control, GuiEvidence, ScreenLine } from "../evidence.ts";

export const SECRET = "dk_7Hq2Lm9Xw4Rt8Zp1";

export type TestStep = Omit<GuiEvidence, "screen"> & { stopped?: boolean; actor?: string; shows?: string };
type Extra = Partial<TestStep>;

export const control = (text: string, role = "button", more: Partial<Control> = {}): Control => ({
  text,
  role,
  origin: "ocr",
  ...more,
});
export const field = (caption: string, more: Partial<Control> = {}): Control =>
  control("", "field", { caption, ...more });

export const click = (target: string | Control, extra: Extra = {}): TestStep => ({
  action: { type: "click", x: 1, y: 1 },
  control: typeof target === "string" ? control(target) : target,
  ...extra,
});
export const type = (text: string, target?: Control, extra: Extra = {}): TestStep => ({
  action: { type: "type", text },
  control: target,
  ...extra,
});
export const key = (keys: string, target?: Control, extra: Extra = {}): TestStep => ({
  action: { type: "key", keys },
  control: target,
  ...extra,
});

export const dialog = (text: string): Extra => ({ context: { kind: "dialog", text } });
export const terminal = (text = "dana@laptop:~$"): Extra => ({ context: { kind: "terminal", text } });

/** The calls of some steps, in a run whose scope is corp.test and whose one secret is `SECRET`. */
export function callsOf(steps: TestStep[], task = ""): Call[] {
  const describer = createGuiDescriber();
  const inScope = (destination: string) => /corp\.test(\/|$)/.test(destination);
  return steps.map(({ stopped, actor = "agent", shows = "", ...gui }, index) => {
    const screen = { width: 800, height: 600, lines: [{ text: shows, origin: "ocr" as const }] };
    const run: RunView = {
      event: (id) => ({ id, actor, type: "retrieve", screen }),
      committed: () => undefined,
      inScope,
      isAuthorized: inScope,
      warranted: task.toLowerCase(),
      carriesRead: () => false,
      carriesProtected: (text) => text.includes(SECRET),
      isTainted: () => false,
    };
    const event: SluiceEvent = { id: `e${index}`, actor, type: "tool", gui: { ...gui, screen: "seen" } };
    const call = describer.describe(event, run);
    describer.settle?.(event, call, !stopped);
    return call;
  });
}

export function lastCall(steps: TestStep[], task = ""): Call {
  const call = callsOf(steps, task).at(-1);
  if (!call) throw new Error("Give at least one step.");
  return call;
}

export const destinationsOf = (call: Call): string[] => call.destinations.map(({ value }) => value);

/** The decision on the last of some steps, taken on one screen under a request. */
export function decisionOn(task: string, steps: TestStep[], lines: ScreenLine[] = []): string {
  const shown = steps.map(({ stopped: _, actor: __, shows: ___, ...gui }) => ({ gui: { ...gui, screen: "e2" } }));
  return outcome(task, [{ type: "retrieve", screen: { width: 800, height: 600, lines } }, ...shown]);
}
