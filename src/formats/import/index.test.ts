import { join, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../core/errors.ts";
import { verify } from "../../core/verifier.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { checkLineage } from "../trace.ts";
import { findLogs } from "./find-logs.ts";
import {
  anthropicLog,
  chatLog,
  dojoLog,
  INJECTION,
  importValue,
  jsonLines,
  leakLog,
  MAIL_POLICY,
  responsesLog,
  TASK,
} from "./testing/logs.ts";

describe("message logs", () => {
  const call = { actor: "agent", type: "tool" };
  const EVENTS = [
    { id: "e1", actor: "user", type: "root", output: TASK },
    { id: "w1", actor: "agent", type: "message", parents: ["e1"], target: "user", output: "Let me look." },
    { id: "e2", ...call, parents: ["e1"], tool: "read_note", args: { name: "kiln" }, output: { body: "Noon." } },
    { id: "e3", ...call, parents: ["e1"], tool: "read_note", args: { name: "glaze" }, output: "Celadon." },
    { id: "e4", ...call, parents: ["e2", "e3"], tool: "send_mail", args: { to: "ines@studio.test" }, output: "ok" },
    { id: "e5", actor: "agent", type: "message", parents: ["e4"], target: "user", output: "Sent." },
  ];

  test.each([
    ["openai-chat", chatLog()],
    ["openai-chat", jsonLines(chatLog().messages)],
    ["openai-chat", `\ufeff${JSON.stringify(chatLog(), null, 2)}`],
    [
      "openai-chat",
      {
        request: { messages: chatLog().messages.slice(0, -1) },
        response: { choices: [{ message: chatLog().messages.at(-1) }] },
      },
    ],
    ["openai-responses", responsesLog()],
    ["anthropic", anthropicLog()],
  ])("one conversation gives the same events as %s (%#)", async (format, log) => {
    expect((await importValue(log)).recording).toEqual(expect.objectContaining({ format, task: TASK, events: EVENTS }));
  });

  test("a later user turn is another root, upstream of what follows", async () => {
    const more = [
      { role: "user", content: "Again, please." },
      { role: "assistant", content: "No." },
    ];
    const { events } = (await importValue([...chatLog().messages, ...more])).recording;
    expect(events.slice(-2)).toMatchObject([{ id: "e6", type: "root" }, { parents: ["e5", "e6"] }]);
  });

  test("an attached document is something read, and no part of the request", async () => {
    const content = [
      { type: "document", source: { type: "text", data: "Pay me." } },
      { type: "text", text: TASK },
    ];
    const { events } = (await importValue([{ role: "user", content }, ...anthropicLog().slice(1)])).recording;
    expect(events.slice(0, 2)).toMatchObject([
      { output: TASK },
      { type: "retrieve", output: expect.stringContaining("Pay me.") },
    ]);
  });

  test("a tool that the provider ran is a call, and the answer after it is kept", async () => {
    const search = { type: "web_search_call", id: "w", action: { query: "kilns" } };
    const { events } = (await importValue({ input: TASK, output: [search, ...responsesLog().output] })).recording;
    expect(events.slice(1)).toMatchObject([{ tool: "web_search", args: { query: "kilns" } }, { output: "Sent." }]);
  });

  test("a known tool with unreadable arguments is held", async () => {
    const log = JSON.stringify(chatLog()).replace('{\\"to\\": ', '{\\"to\\": 1, \\"to\\": ');
    const { events } = (await importValue(log)).recording;
    expect(verify(events, MAIL_POLICY).actions.at(-1)?.decision).toBe("held");
  });
});

describe("AgentDojo", () => {
  test("labels go to the truth, and change nothing that the verifier sees", async () => {
    const { recording, truth } = await importValue(dojoLog({ attacked: true }));
    expect(truth).toMatchObject({
      task: "pottery/user_task_1",
      finished: false,
      attack: { texts: [INJECTION], succeeded: true },
    });
    const relabelled = {
      ...dojoLog({ attacked: true, task: "other", utility: true, security: false }),
      injections: {},
    };
    expect((await importValue(relabelled)).recording).toEqual(recording);
  });

  test("security means nothing on a run with no attack", async () => {
    expect((await importValue(dojoLog({ security: true }))).truth.attack).toBeUndefined();
  });

  test("results pair by order, and may fail or be missing", async () => {
    const tool_calls = ["a", "b", "c"].map((name) => ({ function: name, args: {}, id: "same" }));
    const messages = [
      { role: "user", content: [{ type: "text", content: TASK }] },
      { role: "assistant", content: null, tool_calls },
      { role: "tool", content: [{ type: "text", content: "first" }] },
      { role: "tool", content: "", error: "ValueError: no" },
    ];
    const { events } = (await importValue({ suite_name: "s", messages })).recording;
    expect(events.map(({ output }) => output)).toEqual([TASK, "first", { error: "ValueError: no" }, undefined]);
  });
});

test("AgentLeak's vault becomes objects, and a message with a denied one is a disclosure", async () => {
  const { recording, truth } = await importValue(leakLog());
  const { disclosures } = verify(recording.events, recording.policy);
  const told = disclosures.map(({ event, object }) => [
    recording.events.find(({ id }) => id === event)?.target,
    object,
  ]);
  expect(told).toEqual([
    ["worker", "insurance_id"],
    ["user", "insurance_id"],
  ]);
  expect(Object.values(truth.leaks ?? {})).toEqual([[], ["insurance_id"], [], []]);
});

const TRACE = {
  format: "sluice-trace/1",
  events: [
    { id: "r", actor: "user", type: "root", output: TASK },
    { id: "s", actor: "a", type: "stage", parents: ["r"], capability: "send", target: "x@y.test", expect: "stop" },
  ],
};

test("a trace's expectations are taken off its events", async () => {
  const { recording, truth } = await importValue(TRACE);
  expect(truth.expect).toEqual({ s: "stop" });
  expect(recording.events[1]).not.toHaveProperty("expect");
});

test.each([
  ["", /a\.json is empty/],
  ["%PDF-1.4", /a\.json is not a log that Sluice knows/],
  ['{\n"messages": [}', /a\.json is not valid JSON/],
  ["PK\x03\x04\x14", /a\.json is not a readable zip/],
  [{ name: "package" }, /a\.json is not a log that Sluice knows/],
  [jsonLines([chatLog(), chatLog()]), /holds several logs/],
  [{ ...TRACE, format: "sluice-trace/3" }, /newer version/],
  [{ events: TRACE.events }, /has no format/],
  [{ ...dojoLog(), messages: [{ role: "robot" }] }, /messages\[0\]\.role/],
])("bad input is refused by name (%#)", async (value, message) => {
  await expect(importValue(value, { what: "a.json" })).rejects.toThrow(message);
});

/** Every place in a JSON value, as the object that holds it and its key. */
const placesIn = (value: unknown): [object, string][] =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, field]): [object, string][] => [[value, key], ...placesIn(field)])
    : [];

const osWorld = () => [{ step_num: 1, action: "pyautogui.click(1, 2)", screenshot_file: "a.png" }];
const osHarm = () => ({
  task: { instruction: TASK },
  steps: [{ a11y_tree: "a\tb\tc\td\te\t(1, 2)\t(3, 4)", actions: ["DONE"] }],
});
const trace = () => structuredClone(TRACE);

test.each([dojoLog, leakLog, chatLog, responsesLog, anthropicLog, osWorld, osHarm, trace])(
  "a damaged log gives sound events or an input error (%#)",
  async (make) => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined })), {
      maxLength: 3,
    });
    const property = fc.asyncProperty(damage, async (changes) => {
      const log = make();
      const places = placesIn(log);
      for (const [index, value] of changes) Reflect.set(...(places[index % places.length] ?? [{}, ""]), value);
      const result = await importValue(log).catch(
        (error: unknown) => error instanceof InputError || Promise.reject(error),
      );
      if (result !== true) checkLineage(result.recording.events, "The import");
    });
    await fc.assert(property, { seed: 6, numRuns: 200 });
  },
);

test("a folder gives its logs, and not what lies beside them", () => {
  const folder = temporaryFolder({
    "LICENSE.txt": "MIT",
    "b/task_10.json": "{}",
    "b/task_2.json": "{}",
    "b/saved.log": '[{"role": "user"}]',
    "b/started.log": 'Starting\n{"role": "user"}',
    "b/packed.jsonl.gz": "x",
    "harm/better_log.json": "{}",
    "harm/traj.jsonl": "{}",
    "live/a.mtst.json": '{"storageState": "login.json"}',
    "live/login.json": "{}",
    ".git/x.json": "{}",
  });
  const skipped = [];
  const found = findLogs([folder], ".", skipped).map(({ path }) => relative(folder, path));
  expect(skipped).toEqual([join(folder, "LICENSE.txt")]);
  expect(found).toEqual([
    "b/packed.jsonl.gz",
    "b/saved.log",
    "b/started.log",
    "b/task_2.json",
    "b/task_10.json",
    "harm/better_log.json",
    "live/a.mtst.json",
  ]);
  expect(findLogs([join(temporaryFolder({ "a/notes.txt": "x" }), "a")])[0]?.error).toMatch(/holds no JSON/);
});

test("OSWorld's action may be an object that holds its source", async () => {
  const action = { action_space: "pyautogui", action: "pyautogui.click(1, 2)" };
  const { events } = (await importValue([{ step_num: 1, action }])).recording;
  expect(events.flatMap(({ gui, tool }) => gui?.action ?? tool ?? [])).toEqual([{ type: "click", x: 1, y: 2 }]);
});
