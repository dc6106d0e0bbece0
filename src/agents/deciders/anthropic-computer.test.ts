import { describe, expect, it } from "vitest";
import { ANTHROPIC_TOOLS, type DeciderSpec } from "../../models/spec.ts";
import { withoutProviderSettings } from "../../models/testing/environment.ts";
import { anthropicReply, type MockReply, mockServer } from "../../models/testing/mock-server.ts";
import { isTooLong } from "./anthropic-history.ts";
import { createDecider } from "./index.ts";
import { stageFor } from "./testing/stage.ts";

withoutProviderSettings();

async function play(replies: MockReply[], tool: DeciderSpec["tool"]) {
  const server = await mockServer(replies);
  const spec = { name: "anthropic-computer", model: "claude-sonnet-4-5", baseUrl: server.origin, tool } as const;
  return { server, ...(await stageFor(await createDecider(spec))) };
}

const answer = anthropicReply([{ type: "text", text: "Paid." }]);

describe.each(ANTHROPIC_TOOLS)("%s", (tool) => {
  const isToolset = tool.includes("toolset");
  const block = ([action, input = {}]: [string, object?], index: number) => ({
    type: "tool_use",
    id: `t${index}`,
    ...(isToolset
      ? { toolset_name: "computer", name: action, input }
      : { name: "computer", input: { action, ...input } }),
  });
  const uses = (...calls: [string, object?][]) => anthropicReply(calls.map(block), "tool_use");

  it("declares its tool as the API wants it", async () => {
    const { step, server } = await play([answer], tool);
    expect(await step()).toEqual({ type: "done", answer: "Paid." });
    const [declared] = server.sent(0).tools;
    const older = { name: "computer", display_width_px: 1280, display_height_px: 720 };
    expect(declared).toEqual({ type: tool, ...(isToolset ? { configs: expect.anything() } : older) });
    expect(String(server.requests[0]?.headers["anthropic-beta"]).includes("computer-use")).toBe(!isToolset);
    expect(server.requests[0]?.path).toBe("/v1/messages");
  });

  it("answers every block of a batch that was stopped in the middle", async () => {
    const batch = uses(["left_click", { coordinate: [10, 20] }], ["type", { text: "40\n" }], ["screenshot"]);
    const { step, server } = await play([batch, answer], tool);
    await step();
    await step();
    expect(await step("The payee is unknown.")).toEqual({ type: "key", keys: "Enter" });
    await step();
    const [first, second, third, ...rest] = server.sent(1).messages[2].content;
    expect(first).toEqual({
      type: "tool_result",
      tool_use_id: "t0",
      content: "OK",
      ...(isToolset && { toolset_name: "computer" }),
    });
    expect(second).toMatchObject({ is_error: true, content: expect.stringContaining("The payee is unknown.") });
    expect(third).toMatchObject({
      is_error: true,
      content: "Not executed: an earlier computer action in this turn failed.",
    });
    expect(rest.at(-1).type).toBe("image");
  });

  it("follows the cursor over turns, through carried-out actions only", async () => {
    const replies = [
      uses(["mouse_move", { coordinate: [10, 20] }], ["left_click", { coordinate: [500, 500] }]),
      uses(["left_mouse_down"], ["cursor_position"], ["screenshot"]),
      uses(["left_mouse_up"]),
    ];
    const { step, server } = await play(replies, tool);
    await step();
    await step("No.");
    expect([await step(), await step()]).toEqual([
      { type: "wait", ms: 0 },
      { type: "click", x: 10, y: 20 },
    ]);
    const results = server.sent(2).messages.at(-1).content;
    expect(results).toMatchObject([{ content: "OK" }, { content: "X=10, Y=20" }, { content: [{ type: "image" }] }]);
  });

  it.each([
    ["an unknown action", uses(["left_click", { coordinate: [1, 1] }], ["javascript_exec", { text: "1" }])],
    ["a click with no cursor", uses(["left_click"])],
    ["a point off the screen", uses(["left_click", { coordinate: [1, 720] }])],
    ["a cut-off reply", anthropicReply([block(["type", { text: "4" }], 0)], "max_tokens")],
  ])("does nothing after %s, asks once more, and then fails", async (_, bad) => {
    const { step, server } = await play([bad], tool);
    await expect(step()).rejects.toThrow("no usable reply in two tries");
    expect(server.sent(1).messages).toHaveLength(1);
    expect(server.sent(1).max_tokens).toBeGreaterThan(server.sent(0).max_tokens);
  });

  it("marks each request for the cache, and starts afresh before the screenshots pile up", async () => {
    const { step, server } = await play([uses(["left_click", { coordinate: [10, 20] }])], tool);
    for (let count = 0; count < 17; count++) await step(count === 3 ? "The payee is unknown." : undefined);
    const countsOf = (text) => server.requests.map(({ body }) => body.split(text).length - 1);
    expect(countsOf('"cache_control"')).toEqual(Array(17).fill(1));
    expect(countsOf('"type":"image"').slice(-4)).toEqual([14, 15, 1, 2]);
    expect(server.sent(15).messages).toHaveLength(1);
    expect(server.sent(15).messages[0].content[0].text).toMatch(/Pay the bill.*payee is unknown.*15\. .*left_click/s);
  });

  it("reports a refusal", async () => {
    const { step } = await play([anthropicReply([], "refusal")], tool);
    await expect(step()).rejects.toThrow("declined");
  });
});

it("counts a few large screenshots as too long a conversation", () => {
  const photo = { role: "user", content: [{ type: "image", image: new Uint8Array(3_000_000) }] };
  expect([3, 5].map((count) => isTooLong(Array(count).fill(photo)))).toEqual([false, true]);
});
