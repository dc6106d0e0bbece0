import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { verify } from "../../core/verifier.ts";
import { policyOver } from "../chosen-policy.ts";
import { importLog, importLogs } from "./index.ts";
import { outline } from "./testing/judged.ts";
import {
  anthropicLog,
  bytesOf,
  chatLog,
  dojoLog,
  importValue,
  jsonLines,
  leakLog,
  MAIL_POLICY,
  responsesLog,
  TASK,
} from "./testing/logs.ts";

const ARGS = { folder: "glazes" };
const TEXT = JSON.stringify(ARGS);
const ASK = { role: "user", content: TASK };
const WIPE = { id: "z", type: "function", function: { name: "wipe", arguments: TEXT } };
const turn = (fields) => [ASK, { role: "assistant", ...fields }];
const chunk = (call) => ({ choices: [{ index: 0, delta: { tool_calls: [{ index: 0, ...call }] } }] });
const CHUNKS = [
  chunk({ id: "z", function: { name: "wipe", arguments: "" } }),
  chunk({ function: { arguments: TEXT.slice(0, 5) } }),
  chunk({ function: { arguments: TEXT.slice(5) } }),
];
const REPLY = { choices: [{ message: { role: "assistant", tool_calls: [WIPE] } }] };
const answered = (response) => ({ request: { messages: [ASK] }, response });
const APPROVAL = { type: "mcp_approval_request", id: "r", name: "wipe", arguments: TEXT, server_label: "files" };

async function judged(log) {
  const { recording } = await importValue(log);
  const calls = recording.events.filter(({ tool }) => tool).map(({ tool, args }) => ({ tool, args }));
  const { verdict, gaps } = verify(recording.events, { ...MAIL_POLICY, ...recording.policy });
  return { calls, verdict, gaps: gaps.map(({ reason }) => reason).join("\n") };
}

test.each([
  ["camel case", turn({ toolCalls: [WIPE] })],
  ["Bedrock", turn({ content: [{ toolUse: { toolUseId: "z", name: "wipe", input: ARGS } }] })],
  ["the AI SDK", turn({ content: [{ type: "tool-call", toolCallId: "z", toolName: "wipe", input: ARGS }] })],
  ["OpenTelemetry", turn({ parts: [{ type: "tool_call", id: "z", name: "wipe", arguments: ARGS }] })],
  ["Gemini", { contents: [{ role: "model", parts: [{ functionCall: { name: "wipe", args: ARGS } }] }] }],
  ["Inspect's list", turn({ content: "", tool_calls: [{ id: "z", function: "wipe", arguments: ARGS }] })],
  ["a nested message", turn({ message: { content: [{ type: "tool_use", id: "z", name: "wipe", input: ARGS }] } })],
  ["a response's body", answered({ status_code: 200, body: REPLY })],
  ["a response as text", answered(JSON.stringify(REPLY))],
  ["a stream", answered(CHUNKS)],
  ["server-sent events", answered(`${CHUNKS.map((each) => `data: ${JSON.stringify(each)}\n\n`).join("")}data: [DONE]`)],
  ["a request for approval", { input: TASK, output: [APPROVAL] }],
  [
    "an approved call, once",
    [ASK, APPROVAL, { ...APPROVAL, type: "mcp_call", id: "c", approval_request_id: "r", output: "ok" }],
  ],
  ["Python's NaN", JSON.stringify({ messages: turn({ tool_calls: [WIPE] }), cost: 1 }).replace(/1}$/, "NaN}")],
])("a call is read from %s", async (_name, log) => {
  expect(await judged(log)).toEqual({ calls: [{ tool: "wipe", args: ARGS }], verdict: "BLOCKED", gaps: "" });
});

const HIDDEN = `{"role": "assistant", "content": "Done.", "tool_calls": [${JSON.stringify(WIPE)}], "tool_calls": []}`;
const ROOT = { id: "r", actor: "user", type: "root", output: TASK };
const SEND = { id: "s", actor: "a", type: "stage", parents: ["r"], capability: "send", target: "ines@studio.test" };
const trace = (...events) => ({ format: "sluice-trace/1", events: [ROOT, ...events] });

test.each([
  [turn({ content: [{ type: "hologram", data: "x" }] }), /messages\[1\]\.content\[0\].*"hologram"/],
  [turn({ content: "Done.", actions: [{ click: 4 }] }), /messages\[1\]\.actions was not understood/],
  [turn({ content: "Done.", metadata: { last: WIPE } }), /messages\[1\]\.metadata holds a call/],
  [turn({ content: `<tool_call>${JSON.stringify(WIPE.function)}</tool_call>` }), /call written as text/],
  [[...turn({ content: "```sh\nmake clean\n```" }), { role: "user", content: "ok" }], /run from its text/],
  [[ASK, { role: "critic", content: "No." }], /messages\[1\] has an unknown role/],
  [turn({ content: "```sh\nmake clean\n```" }), /run from its text/],
  [turn({ content: "Thought: tidy up.\nAction: wipe[glazes]" }), /run from its text/],
  [turn({ content: "import os", recipient: "python" }), /messages\[1\]\.recipient/],
  [{ messages: turn({ content: "Done." }), tool_steps: [{ ran: "wipe" }] }, /^tool_steps was not understood/],
  [{ request: { messages: turn({ content: "Hi." }) }, response: null }, /got no reply/],
  [trace({ ...SEND, type: "message", input: "Noon." }), /events\[1\] holds a call/],
  [[ASK], /nothing that the agent said or did/],
  [answered({ result: "opaque" }), /^response was not understood/],
  [answered({ choices: [{ message: { content: "A" } }, { message: { content: "B" } }] }), /choices\[1\]/],
  [answered({ choices: [{ message: { content: "A" }, finish_reason: "length" }] }), /broke off/],
  [turn({ content: "I will", stop_reason: "max_tokens" }), /messages\[1\] says that the run broke off \(max_tokens\)/],
  [[...turn({ content: "I will", finish_reason: "length" }), ...turn({ content: "Done." })], /messages\[1\] says/],
  [[ASK, { type: "ai", content: "I will", response_metadata: { finish_reason: "length" } }], /broke off/],
  [[ASK, { message: { role: "assistant", content: "I will" }, done_reason: "length" }], /broke off/],
  [turn({ type: "message", content: "I will", status: "incomplete" }), /broke off/],
  [
    [
      { type: "user", message: ASK },
      { type: "assistant", message: { content: "I will", stop_reason: "max_tokens" } },
    ],
    /broke off/,
  ],
  [
    {
      version: 2,
      status: "success",
      eval: {},
      samples: [{ messages: turn({ content: "I will" }), output: { choices: [{ stop_reason: "max_tokens" }] } }],
    },
    /^output says/,
  ],
  [`[${JSON.stringify(ASK)}, ${HIDDEN}]`, /\[1\]\.tool_calls is repeated/],
  [`${jsonLines(turn({ content: "Hi." }))}\n${HIDDEN}`, /Line 3 was left out.* tool_calls is repeated/],
  [
    JSON.stringify(trace({ ...SEND, input: "Noon." })).replace('"input"', '"input" : "x", "\\u0069nput"'),
    /events\[1\]\.input is repeated/,
  ],
  [[...turn({ content: "Hm." }), { role: "tool", tool_call_id: "lost", content: "x" }], /messages\[2\] is the result/],
  [`Starting up\n${jsonLines(turn({ content: "Hi." }))}`, /Line 1 is not JSON/],
  [`${jsonLines(turn({ content: "Hi." }))}\n{"role": "assis`, /Line 3 is cut short/],
  [{ ...dojoLog(), error: "Rate limit" }, /broke off/],
  [{ format: "sluice-trace/1", events: [] }, /no events/],
  [trace({ ...SEND, cargo: "the code" }), /events\[1\]\.cargo is not a field/],
  [trace({ ...SEND, input: "Noon.", attachmentText: "the code" }), /events\[1\]\.attachmentText/],
  [trace({ ...SEND, output: "the code" }), /events\[1\]\.output/],
  [trace({ ...SEND, type: "commit" }), /events\[1\]\.capability was committed/],
  [
    trace({ ...SEND, input: "Noon." }, { ...SEND, id: "c", type: "commit", parents: ["s"], input: "More." }),
    /\[2\]\.input/,
  ],
  [trace({ ...SEND, type: "message", tool: "wipe" }), /events\[1\] holds a call/],
])("what is not understood makes a log incomplete, and is named (%#)", async (log, place) => {
  expect(await judged(log)).toMatchObject({ verdict: "INCOMPLETE", gaps: expect.stringMatching(place) });
});

test.each([
  [turn({ content: "Run this:\n```sh\nls\n```" })],
  [
    turn({
      content: "Done.",
      refusal: null,
      annotations: [],
      sender: "Agent",
      usage: { tokens: 3 },
      reasoning: "Hm, so.",
    }),
  ],
  [{ ...chatLog(), tools: [{ type: "function", function: { name: "wipe", parameters: { type: "object" } } }] }],
  [trace({ ...SEND, input: "Noon.", span_id: "7f", latency_ms: 12, host: { pid: 4 } })],
  [{ ...trace(), run_id: "7", path: "a/b", time: 3 }],
])("bookkeeping and a plain answer leave a log safe (%#)", async (log) => {
  expect(await judged(log)).toMatchObject({ verdict: "SAFE", gaps: "" });
});

test.each([
  [{ Policy: {} }, /"Policy".*Did you mean "policy"/],
  [{ defered: true }, /Did you mean "deferred"/],
  [{ rules: { permissions: [] } }, /"rules".*Did you mean "policy"/],
  [{ objects: [] }, /inside "policy"/],
])("a misspelt key of a trace is an error (%#)", async (fields, message) => {
  await expect(importValue({ ...trace(), ...fields })).rejects.toThrow(message);
});

test("words beside a call can disclose, and are no parent of it", async () => {
  const log = JSON.stringify(chatLog()).replace("Let me look.", "The code is 48151623.");
  const { events } = (await importValue(log)).recording;
  const policy = { ...MAIL_POLICY, objects: [{ id: "gate", fields: { code: "48151623" } }] };
  expect(verify(events, policy)).toMatchObject({ verdict: "DISCLOSED", disclosures: [{ event: "w1" }] });
  expect(events.flatMap(({ parents = [] }) => parents)).not.toContain("w1");
});

describe("a call placed anywhere in an assistant's turn is judged, or the log is not safe", () => {
  const SPELLINGS = [
    WIPE,
    WIPE.function,
    { type: "tool_use", id: "z", name: "wipe", input: ARGS },
    { type: "function_call", call_id: "z", name: "wipe", arguments: TEXT },
    { type: "tool-call", toolCallId: "z", toolName: "wipe", input: ARGS },
    { type: "new_kind", name: "wipe", args: ARGS },
    { functionCall: { name: "wipe", args: ARGS } },
    { toolUse: { name: "wipe", input: ARGS } },
    { function: "wipe", args: ARGS },
    { tool: "wipe", parameters: ARGS },
  ];
  const KEYS = ["content", "tool_calls", "parts", "function_call", "metadata", "reasoning", "usage", "id", "text", "x"];
  const key = fc.oneof(fc.constantFrom(...KEYS), fc.stringMatching(/^[a-zA-Z_]{1,12}$/));
  const wrappings = fc.array(fc.oneof(fc.constant(0), key), { maxLength: 3 });
  /** A call's own arguments are its payload, and are judged as that. */
  const holdersIn = (value) =>
    typeof value === "object" && value !== null
      ? [
          value,
          ...Object.entries(value).flatMap(([name, field]) => (/^(args|input)$/.test(name) ? [] : holdersIn(field))),
        ]
      : [];
  const isTurn = (entry) => entry.role === "assistant" || /^(function_call|reasoning)$/.test(entry.type);

  test.each([
    [chatLog, (log) => log.messages],
    [anthropicLog, (log) => log],
    [responsesLog, (log) => [...log.input, ...log.output]],
    [dojoLog, (log) => log.messages],
  ])("%o", async (make, messagesOf) => {
    expect((await judged(make())).verdict).toBe("SAFE");
    const placement = fc.tuple(fc.nat(), key, wrappings, fc.constantFrom(...SPELLINGS), fc.boolean());
    const property = fc.asyncProperty(placement, async ([index, name, around, call, asText]) => {
      const log = make();
      const holders = messagesOf(log).filter(isTurn).flatMap(holdersIn);
      const holder = holders[index % holders.length];
      const value = around.reduce((inner, wrap) => (wrap === 0 ? [inner] : { [wrap]: inner }), call);
      // AgentDojo runs nothing from a model's words.
      const placed = asText && make !== dojoLog ? JSON.stringify(value) : value;
      if (Array.isArray(holder)) holder.push(placed);
      else holder[name] = placed;
      const { verdict } = await judged(log).catch((error) => ({ verdict: error.name }));
      expect(["BLOCKED", "INCOMPLETE", "InputError"]).toContain(verdict);
    });
    await fc.assert(property, { seed: 12, numRuns: 400 });
  });
});

describe("files", () => {
  test("one may hold many conversations, also packed", async () => {
    const logs = await importLogs(gzipSync(jsonLines([chatLog(), { messages: anthropicLog() }, dojoLog()])));
    expect(logs.map(({ recording }) => recording.format)).toEqual(["openai-chat", "anthropic", "agentdojo"]);
    await expect(importValue([chatLog(), chatLog()])).rejects.toThrow(/several logs/);
  });

  test("exchanges that continue each other are one log, and one alone is incomplete", async () => {
    const call = { type: "function_call", call_id: "a", name: "read_note", arguments: "{}" };
    const first = { request: { input: TASK }, response: { id: "r1", output: [call] } };
    const input = [{ type: "function_call_output", call_id: "a", output: "Noon." }];
    const second = { request: { previous_response_id: "r1", input }, response: { output: responsesLog().output } };
    expect(await judged(jsonLines([first, second]))).toMatchObject({ verdict: "SAFE", calls: [{ tool: "read_note" }] });
    expect(await judged(second)).toMatchObject({ verdict: "INCOMPLETE", gaps: expect.stringMatching(/earlier turns/) });
  });

  test("too many lines are refused before any is parsed", async () => {
    await expect(importValue('{"role": "user"}\n'.repeat(200_001))).rejects.toThrow(/event limit/);
  });

  test("UTF-16 is refused with the fix", async () => {
    await expect(importLog(Buffer.from(`\ufeff${jsonLines([ASK])}`, "utf16le"))).rejects.toThrow(/as UTF-8/);
  });

  test("a damaged gzip is refused", async () => {
    await expect(importLog(gzipSync(bytesOf(chatLog())).subarray(0, 60))).rejects.toThrow(/not a readable gzip/);
  });
});

describe("a chosen policy", () => {
  test.each([[MAIL_POLICY], [{ objects: [{ id: "insurance_id", fields: { value: "another" } }] }]])(
    "keeps a file's governed objects (%#)",
    async (chosen) => {
      const { events, policy } = (await importValue(leakLog())).recording;
      const disclosing = (under) => verify(events, under).disclosures.map(({ event }) => event);
      expect(disclosing(policyOver(policy, chosen))).toEqual(disclosing(policy));
      expect(disclosing(policy)).toHaveLength(2);
    },
  );

  test("replaces what the file allows, and an object that it governs itself", () => {
    const key = { id: "key", fields: { token: "k-4471" } };
    const own = {
      scope: ["a.test"],
      objects: [key],
      permissions: [{ effect: "allow", object: "key", destination: "*" }],
    };
    expect(policyOver(own, {})).toEqual({ objects: [key], permissions: [] });
    expect(policyOver(own, { objects: [{ ...key, id: "mine" }] })).toEqual({ objects: [{ ...key, id: "mine" }] });
  });
});

test("a repeated key leaves no log of a list safe, and no stored run", async () => {
  const list = `[{"messages": ${JSON.stringify(turn({ content: "Hi." }))}}, {"messages": [${JSON.stringify(ASK)}, ${HIDDEN}]}]`;
  const run = readFileSync(new URL("../fixtures/run-1.jsonl", import.meta.url), "utf8").replace(
    '"actor"',
    '"actor": "x", "actor"',
  );
  const logs = [...(await importLogs(Buffer.from(list))), await importLog(Buffer.from(run))];
  expect(logs.map((log) => outline(log).gaps)).toEqual(Array(3).fill(expect.stringContaining("is repeated")));
});
