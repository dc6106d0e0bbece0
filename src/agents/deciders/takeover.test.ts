import { expect, it, vi } from "vitest";
import { withoutProviderSettings } from "../../models/testing/environment.ts";
import { chatReply, mockServer } from "../../models/testing/mock-server.ts";
import { CueWithdrawn } from "../decider.ts";
import { createDecider } from "./index.ts";
import { createManualDecider } from "./manual.ts";
import { createReplayDecider } from "./replay.ts";
import { withTakeover } from "./takeover.ts";
import { stageFor } from "./testing/stage.ts";

withoutProviderSettings();

const click = (x: number) => ({ type: "click", x, y: 1 }) as const;
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

it("waits for a person, and goes on waiting after a point off the screen", async () => {
  const manual = createManualDecider();
  const { step, stop } = await stageFor(manual);
  expect(() => manual.act(click(1))).toThrow("not waiting");
  const first = step();
  expect(() => manual.act(click(1280))).toThrow("off the 1280×720 screen");
  manual.act(click(5));
  expect(await first).toEqual(click(5));
  const second = step();
  stop.abort(new Error("stopped"));
  await expect(second).rejects.toThrow("stopped");
  expect(manual.waiting).toBe(false);
});

it("interrupts a model in mid-thought, and hands back", async () => {
  const server = await mockServer(["never answer", chatReply({ action: click(9) })]);
  const decider = withTakeover(await createDecider({ name: "openai", model: "m", baseUrl: server.baseUrl }));
  const { step, calls } = await stageFor(decider);
  const first = step();
  await until(() => server.requests.length);
  decider.takeOver();
  await until(() => decider.waiting);
  decider.act(click(5));
  expect(await first).toEqual(click(5));
  const second = step();
  decider.handBack();
  expect(await second).toEqual(click(9));
  expect(calls).toMatchObject([{ error: expect.stringContaining("taken over") }, { actions: [click(9)] }]);
});

it("drops the rest of a model's batch once a person has acted", async () => {
  const replies = [chatReply({ action: { type: "type", text: "40\n" } }), chatReply({ action: click(9) })];
  const { baseUrl } = await mockServer(replies);
  const decider = withTakeover(await createDecider({ name: "openai", model: "m", baseUrl }));
  const { step, calls } = await stageFor(decider);
  await step();
  decider.takeOver();
  const own = step();
  decider.act(click(5));
  await own;
  decider.handBack();
  expect(await step()).toEqual(click(9));
  expect(calls.at(-1)?.prompt).toContain("A person took over");
});

it("resumes a recording on its own screen, with no step lost", async () => {
  const decider = withTakeover(createReplayDecider([{ screen: "inbox", action: click(1) }]));
  const { step } = await stageFor(decider);
  decider.takeOver();
  expect(decider.cue?.()?.screen).toBeUndefined();
  const idle = step();
  decider.handBack();
  await expect(idle).rejects.toThrow(CueWithdrawn);
  expect(decider.cue?.()?.screen).toBe("inbox");
  expect(await step()).toEqual(click(1));
  expect(decider.cue?.()).toBeUndefined();
});

it("ends a recording when the person is done", async () => {
  const decider = withTakeover(createReplayDecider([{ action: click(1) }]));
  const { step } = await stageFor(decider);
  decider.takeOver();
  const last = step();
  decider.act({ type: "done" });
  await last;
  expect(decider.cue?.()).toBeUndefined();
});
