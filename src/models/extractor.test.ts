import sharp from "sharp";
import { expect, it } from "vitest";
import { createExtractor } from "./extractor.ts";
import { withoutProviderSettings } from "./testing/environment.ts";
import { chatReply, type MockReply, mockServer } from "./testing/mock-server.ts";

withoutProviderSettings();

const request = { contract: "intent", system: "Label this.", input: "Mail my key." } as const;

async function readerAnswering(reply: MockReply) {
  const server = await mockServer([reply]);
  return { server, extractor: await createExtractor({ name: "openai", model: "m", baseUrl: server.baseUrl }) };
}

it("carries the verifier's prompt unchanged, and returns the reply raw", async () => {
  const { server, extractor } = await readerAnswering(chatReply("not JSON"));
  expect(await extractor.read(request)).toEqual({
    contract: "intent",
    model: "m",
    input: "Mail my key.",
    reply: "not JSON",
  });
  expect(server.sent(0).messages).toEqual([
    { role: "system", content: "Label this." },
    { role: "user", content: "Mail my key." },
  ]);
});

it.each<[MockReply, string]>([
  [chatReply("{}", "length"), "cut off"],
  [{ status: 404, body: {} }, "404"],
])("turns a failure into a reading with an error", async (reply, error) => {
  const { extractor } = await readerAnswering(reply);
  expect((await extractor.read(request)).error).toContain(error);
});

it.each([
  [chatReply(" Delete."), "Delete"],
  [chatReply("It could be one of", "length"), undefined],
])("names an icon from its picture, unless the model rambles", async (reply, name) => {
  const { server, extractor } = await readerAnswering(reply);
  const icon = await sharp({ create: { width: 32, height: 32, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  expect(await extractor.describeIcon(icon)).toBe(name);
  expect(server.requests[0]?.body).toContain(icon.toString("base64"));
});
