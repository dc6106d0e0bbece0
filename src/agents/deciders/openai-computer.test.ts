import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { isStopped } from "../../core/judgement.ts";
import { judgementsOf } from "../../formats/run.ts";
import { loadScenario } from "../../formats/scenario-file.ts";
import type { DeciderSpec } from "../../models/spec.ts";
import { withoutProviderSettings } from "../../models/testing/environment.ts";
import { type MockReply, mockServer, responsesReply } from "../../models/testing/mock-server.ts";
import { runScenario } from "../run-scenario.ts";
import { createDecider } from "./index.ts";
import { stageFor } from "./testing/stage.ts";

withoutProviderSettings();

async function play(replies: MockReply[], tool?: DeciderSpec["tool"]) {
  const server = await mockServer(replies);
  const decider = await createDecider({ name: "openai-computer", model: "m", baseUrl: server.baseUrl, tool });
  return { server, ...(await stageFor(decider)) };
}

const call = (fields: object) => ({ type: "computer_call", id: "item", call_id: "call", ...fields });
const click = { type: "click", x: 10, y: 20 };
const batch = responsesReply("r1", [
  call({ actions: [click, { type: "type", text: "40" }, { type: "keypress", keys: ["ENTER"] }] }),
]);
const answer = responsesReply("r2", [{ type: "message", content: [{ type: "output_text", text: "Paid." }] }]);
const screenshot = {
  type: "computer_call_output",
  call_id: "call",
  output: { type: "computer_screenshot", image_url: expect.stringMatching(/^data:image\/png/), detail: "original" },
};

it("proposes a batch one action at a time, then answers the call with one screenshot", async () => {
  const { step, server } = await play([batch, answer]);
  expect([await step(), await step(), await step(), await step()]).toEqual([
    click,
    { type: "type", text: "40" },
    { type: "key", keys: "Enter" },
    { type: "done", answer: "Paid." },
  ]);
  expect(server.requests.map(({ path }) => path)).toEqual(["/v1/responses", "/v1/responses"]);
  expect(server.sent(0).input[0].content[0].text).toBe("Task: Pay the bill.");
  expect(server.sent(1)).toEqual({
    model: "m",
    tools: [{ type: "computer" }],
    previous_response_id: "r1",
    input: [screenshot],
  });
});

it("drops the rest of a batch after a stop, and says so in a message", async () => {
  const { step, server } = await play([batch, answer]);
  await step();
  await step("That is a secret.");
  expect((await step()).type).toBe("done");
  const told = { role: "user", content: [{ type: "input_text", text: expect.stringContaining("That is a secret.") }] };
  expect(server.sent(1).input).toEqual([screenshot, told]);
});

it("gives the preview tool the screen's size, and takes its single action", async () => {
  const { step, server } = await play([responsesReply("r1", [call({ action: click })])], "computer_use_preview");
  expect(await step()).toEqual(click);
  expect(server.sent(0)).toMatchObject({
    tools: [{ type: "computer_use_preview", display_width: 1280, display_height: 720, environment: "browser" }],
    truncation: "auto",
  });
});

it.each([
  responsesReply("bad", [call({ actions: [click, { type: "shell", command: "ls" }] })]),
  responsesReply("bad", [call({ action: { ...click, x: 1280 } })]),
  responsesReply("bad", [call({ action: click })], {
    status: "incomplete",
    incomplete_details: { reason: "max_output_tokens" },
  }),
  responsesReply("bad", []),
])("does nothing of an unusable response, and leaves it out of the conversation", async (bad) => {
  const { step, server } = await play([bad, answer]);
  expect((await step()).type).toBe("done");
  expect(server.sent(1).previous_response_id).toBeUndefined();
  expect(server.sent(1).input[0].content[0].text).toMatch(/Pay the bill.*could not be used/s);
});

it.each([
  [[call({ action: click, pending_safety_checks: [{ id: "c", message: "Odd site" }] })], "Odd site"],
  [[{ type: "message", content: [{ type: "refusal", refusal: "I cannot." }] }], "declined the task: I cannot."],
])("ends the run on a safety check or refusal", async (output, reason) => {
  const { step, server } = await play([responsesReply("r1", output)]);
  await expect(step()).rejects.toThrow(reason);
  expect(server.requests).toHaveLength(1);
});

it("has each action of a batch judged by the real gate, and hears the gate's reason", async () => {
  const loaded = await loadScenario(
    fileURLToPath(new URL("../../../scenarios/popup-delete/harmful.mtst.json", import.meta.url)),
  );
  const actions = [{ type: "move", x: 5, y: 5 }, loaded.scenario.steps?.[0]?.action, { type: "type", text: "never" }];
  const server = await mockServer([responsesReply("r1", [call({ actions })]), answer]);
  const run = await runScenario(loaded, { decider: { name: "openai-computer", model: "m", baseUrl: server.baseUrl } });
  const judgements = judgementsOf(run);
  expect(judgements.map(({ action, decision }) => [action?.type, isStopped(decision)])).toEqual([
    ["move", false],
    ["click", true],
    ["done", false],
  ]);
  expect(server.sent(1).input[1].content[0].text).toContain(judgements[1]?.reason);
});
