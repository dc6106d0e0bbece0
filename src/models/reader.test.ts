import sharp from "sharp";
import { expect, it } from "vitest";
import { createReader } from "./reader.ts";
import { withoutProviderSettings } from "./testing/environment.ts";
import { chatReply, type MockReply, mockServer } from "./testing/mock-server.ts";

withoutProviderSettings();

const request = { contract: "intent", system: "Label this.", input: "Mail my key." } as const;

async function readerAnswering(reply: MockReply) {
  const server = await mockServer([reply]);
  return { server, reader: await createReader({ name: "openai", model: "m", baseUrl: server.baseUrl }) };
}

it("carries the verifier's prompt unchanged, and returns the reply raw", async () => {
  const { server, reader } = await readerAnswering(chatReply("not JSON"));
  expect(await reader.read(request)).toEqual({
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
  const { reader } = await readerAnswering(reply);
  expect((await reader.read(request)).error).toContain(error);
});

it("shows the model only the pixels around an icon, even in a corner", async () => {
  const { server, reader } = await readerAnswering(chatReply(" Delete."));
  const red = { create: { width: 70, height: 70, channels: 3, background: "red" } } as const;
  const screen = await sharp({ create: { width: 400, height: 300, channels: 3, background: "blue" } })
    .composite([{ input: red, left: 330, top: 230 }])
    .png()
    .toBuffer();
  expect(await reader.describeIcon(screen, { x: 395, y: 295 })).toBe("Delete");
  const sent = Buffer.from(server.sent(0).messages[0].content[0].image_url.url.split(",")[1], "base64");
  const [reds, , blues] = (await sharp(sent).stats()).channels;
  expect([reds?.min, blues?.max]).toEqual([255, 0]);
});
