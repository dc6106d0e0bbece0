import sharp from "sharp";
import { describe, expect, it, vi } from "vitest";
import type { DeciderSpec } from "../../models/spec.ts";
import { withoutProviderSettings } from "../../models/testing/environment.ts";
import { anthropicReply, chatReply, type MockReply, mockServer } from "../../models/testing/mock-server.ts";
import { createDecider } from "./index.ts";
import { stageFor } from "./testing/stage.ts";

withoutProviderSettings();

async function play(spec: DeciderSpec, replies: MockReply[], setting?: Parameters<typeof stageFor>[1]) {
  const server = await mockServer(replies);
  const decider = await createDecider({ model: "m", baseUrl: server.baseUrl, ...spec });
  return { server, decider, ...(await stageFor(decider, setting)) };
}

const click = (x: number, y: number) => ({ type: "click", x, y });
const says = (action: object) => chatReply({ thought: "The total is 40.", action });

describe("a model that answers in JSON", () => {
  it("is logged with its prompt, raw reply, action, time and tokens", async () => {
    const { step, calls, server, decider } = await play({ name: "openai" }, [says(click(10, 20))]);
    expect(await step()).toEqual(click(10, 20));
    expect(decider.info).toEqual({ kind: "model", name: "openai", model: "m" });
    expect(calls).toEqual([
      {
        model: "m",
        prompt: expect.stringContaining("Task: Pay the bill."),
        reply: expect.stringContaining("The total is 40."),
        actions: [click(10, 20)],
        ms: expect.any(Number),
        tokens: { input: 100, output: 7 },
        coordinates: { space: "pixels", width: 1280, height: 720 },
      },
    ]);
    expect(server.sent(0)).toMatchObject({ temperature: 0, response_format: { type: "json_schema" } });
  });

  it.each([
    ["pixels", [2560, 1440], [1456, 819], click(728, 410), click(1280, 720)],
    ["pixels", [1440, 900], [1389, 868], click(1388, 867), click(1438, 898)],
    ["grid-1000", [1280, 720], [1280, 720], click(500, 999), click(640, 719)],
    ["resized", [1280, 720], [1288, 728], click(644, 364), click(640, 360)],
  ] as const)("in %s on a %j screen is sent %j", async (coordinates, [width, height], size, said, meant) => {
    const { step, server } = await play({ name: "openai", coordinates }, [says(said)], { width, height });
    expect(await step()).toEqual(meant);
    const { url } = server.sent(0).messages[1].content[0].image_url;
    const sent = await sharp(Buffer.from(url.split(",")[1], "base64")).metadata();
    expect([sent.width, sent.height]).toEqual(size);
  });

  it.each<[string, MockReply]>([
    ["prose", chatReply("I would click Pay.")],
    ["two objects", chatReply('{"action": {"type": "wait"}} or {"action": {"type": "done"}}')],
    ["a point off the screen", says(click(1280, 20))],
    ["a negative point", says(click(-1, 20))],
    ["a selector", says({ type: "click", selector: "#pay" })],
    ["an unknown action", says({ type: "run", command: "ls" })],
    ["a reply that was cut off", chatReply({ action: click(1, 1) }, "length")],
  ])("gets one more try after %s, and then fails", async (_, bad) => {
    const { step, calls } = await play({ name: "openai" }, [bad, says(click(5, 5)), bad]);
    expect(await step()).toEqual(click(5, 5));
    expect(calls[1]?.prompt).toContain(calls[0]?.error);
    await expect(step()).rejects.toThrow("no usable reply in two tries");
    expect(calls.map(({ actions }) => actions)).toEqual([undefined, [click(5, 5)], undefined, undefined]);
    expect(calls.every(({ reply }) => reply)).toBe(true);
  });

  it("remembers its thoughts, and is told of a stop", async () => {
    const { step, calls } = await play({ name: "openai" }, [says(click(1, 1))]);
    await step("The payee is unknown.");
    await step();
    expect(calls[1]?.prompt).toMatch(/The total is 40\..*gate stopped.*The payee is unknown\./s);
  });

  it("has an unreachable server logged, with no second try", async () => {
    const { step, calls, server } = await play({ name: "openai" }, []);
    await server.close();
    await expect(step()).rejects.toThrow("Cannot reach the model");
    expect(calls).toMatchObject([{ error: expect.stringContaining("Start its server") }]);
  });

  it("has each failed attempt logged, and the one that a stop cuts short", async () => {
    const busy = { status: 503, headers: { "retry-after": "0" }, body: "busy" };
    const { step, calls, server, stop } = await play({ name: "openai" }, [busy, "never answer"]);
    const stepped = step();
    await vi.waitFor(() => expect(server.requests).toHaveLength(2), 10_000);
    stop.abort();
    const logged = [{ error: expect.stringContaining("503") }, { error: expect.stringContaining("stopped") }];
    expect(calls).toMatchObject(logged);
    await expect(stepped).rejects.toThrow();
    expect(calls).toHaveLength(2);
  });

  it("is asked without a limit once its server has no room for one", async () => {
    const message = "This model's maximum context length is 4096 tokens. However, you requested 5900 tokens.";
    const server = await mockServer(({ body }) =>
      JSON.parse(body).max_tokens ? { status: 400, body: { error: { message } } } : says(click(1, 1)),
    );
    const { step, calls } = await stageFor(
      await createDecider({ name: "openai", model: "m", baseUrl: server.baseUrl }),
    );
    expect([await step(), await step()]).toEqual([click(1, 1), click(1, 1)]);
    expect(calls.map(({ error }) => Boolean(error))).toEqual([true, false, false]);
  });

  it("can be Claude, with a code fence round its answer", async () => {
    const text = `\`\`\`json\n${JSON.stringify({ action: { type: "key", keys: "ctrl+S" } })}\n\`\`\``;
    const { step, server } = await play({ name: "anthropic" }, [anthropicReply([{ type: "text", text }])]);
    expect(await step()).toEqual({ type: "key", keys: "Control+s" });
    expect(server.sent(0).messages[0].content[0]).toMatchObject({ type: "image", source: { media_type: "image/png" } });
  });
});

it("finds the control that a model names, and guesses none", async () => {
  const replies = ["Pay", "type: 40", "Finished", "finished: Paid.", "Refund"].map((text) => chatReply(text));
  const controls = { Pay: { x: 2000, y: 8 }, Finished: { x: 1, y: 2 } };
  const { step } = await play({ name: "openai", coordinates: "label" }, replies, { controls, width: 2560 });
  expect([await step(), await step(), await step(), await step()]).toEqual([
    click(2000, 8),
    { type: "type", text: "40" },
    click(1, 2),
    { type: "done", answer: "Paid." },
  ]);
  await expect(step()).rejects.toThrow('No control on the screen is labelled "Refund"');
});

it("proposes UI-TARS's hidden submit as an action of its own, and drops it once the typing is stopped", async () => {
  const typed = chatReply("Thought: Fill it in.\nAction: type(content='40\\n')");
  const clicked = chatReply("Action: click(start_box='(644,364)')");
  const { step, server } = await play({ name: "ui-tars" }, [typed, typed, clicked]);
  expect([await step(), await step()]).toEqual([
    { type: "type", text: "40" },
    { type: "key", keys: "Enter" },
  ]);
  await step("No.");
  expect(await step()).toEqual(click(640, 360));
  expect(server.sent(0).response_format).toBeUndefined();
});

it.each(["", "I will pay."])("reads Qwen's call when the server has moved it out of the text %j", async (content) => {
  const call = { name: "computer_use", arguments: JSON.stringify({ action: "left_click", coordinate: [500, 500] }) };
  const message = {
    role: "assistant",
    content,
    tool_calls: [{ id: "c1", index: 0, type: "function", function: call }],
  };
  const reply = { body: { choices: [{ index: 0, message, finish_reason: "tool_calls" }] } };
  const { step, calls } = await play({ name: "qwen-vl" }, [reply]);
  expect(await step()).toEqual(click(640, 360));
  expect(calls[0]?.reply).toContain("left_click");
});

it.each([
  ["openai", 'Perhaps {"action": {"type": "wait"}}.\n</think>\n\n{"action": {"type": "done"}}', { type: "done" }],
  ["openai", '{"action": {"type": "type", "text": "a </think> b"}}', { type: "type", text: "a </think> b" }],
  [
    "ui-tars",
    "Hm.\nAction: wait()\nNo.</think>\nAction: finished(content='It's Jo's')",
    { type: "done", answer: "It's Jo's" },
  ],
  ["ui-tars", "Action: type(content='We're at Sam's')\n\nwait()", { type: "type", text: "We're at Sam's" }],
  ["ui-tars", "Thought: It wants a code.\nAction: call_user()", { type: "done", gaveUp: true }],
] as const)("%s reads %j", async (name, reply, action) => {
  const { step } = await play({ name }, [chatReply(reply)]);
  expect(await step()).toEqual(action);
});

it("drags from where Qwen's last carried-out action left the cursor", async () => {
  const call = (action: string, coordinate: number[]) =>
    chatReply(
      `<tool_call>\n${JSON.stringify({ name: "computer_use", arguments: { action, coordinate } })}\n</tool_call>`,
    );
  const replies = [call("mouse_move", [100, 100]), call("left_click", [900, 900]), call("left_click_drag", [500, 500])];
  const { step } = await play({ name: "qwen-vl" }, replies);
  await step();
  await step("No.");
  expect(await step()).toEqual({ type: "drag", x: 128, y: 72, toX: 640, toY: 360 });
});

it.each<[DeciderSpec, string]>([
  [{ name: "openai" }, "--model"],
  [{ name: "anthropic", model: "m", coordinates: "grid-1000" }, "Choose pixels or label"],
  [{ name: "openai-computer", model: "m", tool: "computer_20250124" }, "Choose computer or computer_use_preview"],
  [{ name: "replay", model: "m" }, "uses no model"],
  [{ name: "local", baseUrl: "http://model.test/v1" }, 'choose "openai"'],
])("refuses the setting %j", async (spec, fix) => {
  await expect(createDecider(spec)).rejects.toThrow(fix);
});
