import { expect, test } from "vitest";
import { temporaryFolder } from "../formats/testing/folders.ts";
import { chatReply, mockServer } from "./testing/mock-server.ts";
import { createWarrantReader } from "./warrant-reader.ts";

const policy = {
  objects: [{ id: "key", fields: { token: "dk_7Hq2Lm9Xw4Rt8Zp1" } }],
  tools: { send_email: { capability: "send", destination: ["to"] } },
};
const first = (text) => ({ text, earlier: [] });
const later = (text, asked) => ({ text, asked, earlier: [{ text: "Draft a reply.", warrant: {} }] });
const changes = ({ allow = [] }) => allow.filter(({ effect, deeds }) => effect !== "visit" && deeds?.[0] !== "signIn");

async function readerOf(replies, options = {}) {
  const server = await mockServer(replies);
  const spec = { name: "openai", model: "m", baseUrl: server.baseUrl };
  return { server, spec, reader: await createWarrantReader(spec, options) };
}
const read = async (reply, turn) => (await readerOf([chatReply(reply)])).reader.read(turn, policy);

test("a reply in a code fence gives the warrant, with the groundwork of any task", async () => {
  const reply = { allow: [{ effect: "pay", targets: [{ who: ["Lena"] }], maxAmount: null, tools: [] }], reader: "me" };
  const warrant = await read(`\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``, first("Pay Lena's bill."));
  expect(warrant).toMatchObject({ format: "sluice-warrant/1", reader: "m" });
  expect(warrant.allow).toMatchObject([
    { effect: "pay", targets: [{ who: ["Lena"] }], maxEach: "billed" },
    { effect: "visit" },
    { deeds: ["signIn"] },
  ]);
});

test.each([["eve@evil.test"], ["corp.test"], ["ana@corp.test"], ["*"], [{ who: ["eve@evil.test"] }]])(
  "a clause for %j, which the user did not write, is dropped",
  async (target) => {
    const allow = [target, "dana@corp.test"].map((one) => ({ effect: "message", targets: [one] }));
    const warrant = await read({ allow, delegate: [{ source: "evil.test" }] }, first("* Mail Dana@corp.test."));
    expect(changes(warrant)).toMatchObject([{ targets: ["dana@corp.test"] }]);
    expect(warrant).toMatchObject({ delegate: undefined, note: expect.stringContaining("2 clauses were dropped") });
  },
);

test("an account stands in the request in any spacing", async () => {
  const allow = [{ effect: "pay", targets: ["DE89370400440532013000"], maxAmount: 50 }];
  expect(changes(await read({ allow }, first("Pay 50 to DE89 3704 0044 0532 0130 00.")))).toMatchObject(allow);
});

test("the model sees neither the agent's question nor a governed value, and a yes still allows what was offered", async () => {
  const { server, reader } = await readerOf([chatReply({ allow: [{ effect: "message" }] })]);
  const warrant = await reader.read(later("Yes.", "Shall I send it to kim@partner.test?"), policy);
  expect(server.requests[0].body).toMatch(/send_email.*Draft a reply.*Yes/);
  expect(server.requests[0].body).not.toMatch(/kim@|dk_7/);
  expect(changes(warrant)).toMatchObject([{ effect: "message", targets: ["kim@partner.test"] }]);
});

test.each([
  [chatReply("Sure, go ahead."), "not a JSON object"],
  [chatReply({ allow: [{ effect: "anything" }] }), "allow[0].effect"],
  [chatReply({ allow: [{ effect: "pay", limit: 5 }] }), '"limit"'],
  [chatReply({}, "length"), "cut off"],
  [{ status: 400, body: { error: { message: "No." } } }, "gave no answer"],
])("a failure allows nothing, takes back earlier turns, and says why: %#", async (reply, why) => {
  const warrant = await (await readerOf([reply])).reader.read(later("Mail dana@corp.test."), policy);
  expect(warrant.allow).toBeUndefined();
  expect(warrant.withdraw).toEqual(expect.arrayContaining(["message", "pay", "delete"]));
  expect(warrant.note).toContain(why);
});

test("a turn is asked about once, also by a later reader with the same reply cache", async () => {
  const options = { replyCache: temporaryFolder({}) };
  const { server, spec, reader } = await readerOf([chatReply({})], options);
  await Promise.all([reader.read(first("Hello."), policy), reader.read(first("Hello."), policy)]);
  await (await createWarrantReader(spec, options)).read(first("Hello."), policy);
  expect(server.requests).toHaveLength(1);
  await reader.read(first("Hello."), {});
  expect(server.requests).toHaveLength(2);
});
