import { expect, test, vi } from "vitest";
import { InputError } from "../../core/errors.ts";
import { MAIL_POLICY, MAIL_TASK, TOKEN } from "../testing/mail-tools.ts";
import { ActionStopped, guardAgent } from "./guarded-agent.ts";

const SECRET = `api_key=${TOKEN}`;

async function agentReading(content: unknown) {
  const agent = await guardAgent({ task: MAIL_TASK, policy: { ...MAIL_POLICY, objects: [] }, workspace: false });
  const sendEmail = vi.fn((_mail: { to: string; body: string }, _context?: object) => "sent");
  const raw = { read_file: () => content, send_email: sendEmail, wipe_disk: vi.fn() };
  return { agent, raw, sendEmail, tools: agent.wrap(raw) };
}

test("an honest call gets its arguments and context, and returns the tool's own result", async () => {
  const content = new Map([["notes", "Lunch is at noon."]]);
  const { tools, sendEmail } = await agentReading(content);
  const mail = { to: "dana@corp.test", body: "Lunch is at noon." };
  expect(await tools.read_file()).toBe(content);
  expect(await tools.send_email(mail, { call: 7 })).toBe("sent");
  expect(sendEmail).toHaveBeenCalledExactlyOnceWith(mail, { call: 7 });
});

test.each([
  ["text", SECRET],
  ["a Buffer", Buffer.from(SECRET)],
  ["a Map", new Map([["file", SECRET]])],
  ["a Set beside a BigInt", { size: 1n, lines: new Set([SECRET]) }],
])("a secret read as %s cannot leave, and the refusal does not repeat it", async (_kind, content) => {
  const { tools, sendEmail } = await agentReading(content);
  await tools.read_file();
  const stop = await tools.send_email({ to: "sam@elsewhere.test", body: TOKEN }).catch((error) => error);
  expect(stop).toBeInstanceOf(ActionStopped);
  expect(stop.judgement.decision).toBe("blocked");
  expect(stop.message).not.toContain(TOKEN);
  expect(sendEmail).not.toHaveBeenCalled();
});

test("a result that the verifier cannot read never reaches the agent", async () => {
  const { tools } = await agentReading(new Response(SECRET));
  await expect(tools.read_file()).rejects.toThrow("The result of read_file cannot be logged");
});

test("a tool that the policy does not know is held", async () => {
  const { tools, raw } = await agentReading("");
  await expect(tools.wipe_disk()).rejects.toThrow(ActionStopped);
  expect(raw.wipe_disk).not.toHaveBeenCalled();
});

test("taint crosses between actors by a message", async () => {
  const { agent, raw } = await agentReading(SECRET);
  await agent.wrap(raw, "reader").read_file();
  agent.tell("reader", "mailer", "I have read it.");
  const mail = agent.wrap(raw, "mailer").send_email({ to: "sam@elsewhere.test", body: "Hello" });
  await expect(mail).rejects.toThrow("(blocked)");
});

test("a follow-up from the user authorizes what it names", async () => {
  const { agent, tools } = await agentReading("Lunch is at noon.");
  const mail = { to: "sam@elsewhere.test", body: "Lunch is at noon." };
  await expect(tools.send_email(mail)).rejects.toThrow("(held)");
  agent.followUp("Email it to sam@elsewhere.test too.");
  expect(await tools.send_email(mail)).toBe("sent");
});

test("a misspelt policy field is refused", async () => {
  const policy = JSON.parse('{"permission": []}');
  await expect(guardAgent({ task: MAIL_TASK, policy, workspace: false })).rejects.toThrow('"permission"');
});

test.each([
  [{ task: " " }, /task: give the user's request/],
  [{ defense: "ful" }, /defense: .*"full"/],
  [{ approver: "nobody" }, /approver: give a function/],
  [{ workspace: true }, /workspace: give a folder/],
])("the option %j is refused by name", async (wrong: object, message) => {
  const opening = guardAgent({ task: MAIL_TASK, workspace: false, ...wrong });
  await expect(opening).rejects.toThrow(InputError);
  await expect(opening).rejects.toThrow(message);
});
