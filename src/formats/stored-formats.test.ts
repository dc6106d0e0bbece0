import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { verify } from "../core/verifier.ts";
import { readJson, readText } from "./files.ts";
import { importLog } from "./import/index.ts";
import { LIMITS } from "./limits.ts";
import { loadPolicy, presetNames } from "./policy-file.ts";
import { resultOfRun } from "./result.ts";
import { parseRun, recordsOf, serializeRun } from "./run-file.ts";
import { parseScenario } from "./scenario-file.ts";
import { temporaryFolder } from "./testing/folders.ts";
import { parseTrace } from "./trace.ts";

/** Users have files like these. They must always open: add a new one for a new version, and never edit one. */
const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const runText = readText(fixture("run-1.jsonl"));
const trace = () => JSON.parse(readText(fixture("trace-1.json")));

describe("a run", () => {
  test("of format 1 opens with the decisions that were made, and survives being written again", () => {
    const run = parseRun(runText);
    expect(resultOfRun("run", run).actions).toMatchObject([
      { kind: "gui", decision: "executed" },
      { kind: "tool", decision: "held", approved: true },
      { kind: "request", decision: "blocked" },
    ]);
    expect(run).toMatchObject({ policy: { version: "2" }, modelCalls: [{ ms: 120 }], end: { status: "finished" } });
    expect(parseRun(serializeRun(run))).toEqual(run);
    expect(parseRun(runText.replaceAll("\n", "\r\n"))).toEqual(run);
  });

  test("of format 1, which has no warrant, is kept whole and judged as it was", () => {
    const text = readText(fixture("run-1-library.jsonl"));
    const run = parseRun(text);
    const lines = text.trim().split("\n");
    expect(recordsOf(run)).toEqual(expect.arrayContaining(lines.map((line) => JSON.parse(line))));
    const again = verify(run.events, run.policy).actions.map(({ decision }) => decision);
    expect(again).toEqual(run.decisions.map(({ judgement }) => judgement.decision));
  });

  test("that is cut off anywhere after its header keeps every whole line", () => {
    const keepsWholeLines = (length: number) => {
      const wholeLines = runText.slice(0, length + 1).split("\n").length - 1;
      expect(recordsOf(parseRun(runText.slice(0, length)))).toHaveLength(wholeLines);
    };
    const cut = fc.integer({ min: runText.indexOf("\n"), max: runText.length });
    fc.assert(fc.property(cut, keepsWholeLines), { seed: 5 });
  });

  test("that is damaged before its end is refused at that line, not shortened", () => {
    const lines = runText.split("\n");
    expect(() => parseRun(lines.with(3, '{"kind":').join("\n"), "a.jsonl")).toThrow(
      "a.jsonl, line 4, is not valid JSON",
    );
    expect(() => parseRun(runText + runText, "a.jsonl")).toThrow("starts a second run");
    expect(() => parseRun(lines.toSpliced(1, 1).join("\n"))).toThrow('unknown parent "e1"');
  });

  test("from a newer version says so", () => {
    expect(() => parseRun(runText.replace("sluice-run/1", "sluice-run/3"))).toThrow("newer version of Sluice");
  });
});

describe("a trace", () => {
  test("of format 1 opens, also with a wrapper's own fields and nulls", () => {
    const noisy = trace();
    Object.assign(noisy.events[1], { span_id: 7, labels: null });
    expect(parseTrace(noisy)).toEqual(trace());
  });

  test.each([
    [{ id: "a" }, 'events[2].id: "a" is repeated'],
    [{ parents: ["z"] }, 'events[2].parents: "c" has the unknown parent "z"'],
    [{ type: "send" }, "events[2].type"],
  ])("with the event %j names the place", (change, message) => {
    const broken = trace();
    Object.assign(broken.events[2], change);
    expect(() => parseTrace(broken)).toThrow(message);
  });

  test("has a warrant only in format 2, and only on a root event", async () => {
    const warrant = { format: "sluice-warrant/1" };
    const bearing = (index: number, format: string) => {
      const { events, ...rest } = trace();
      return { ...rest, format, events: events.with(index, { ...events[index], warrant }) };
    };
    const { events } = (await importLog(Buffer.from(JSON.stringify(bearing(0, "sluice-trace/2"))))).recording;
    expect(events[0]).toEqual({ ...trace().events[0], warrant });
    expect(() => parseTrace(bearing(0, "sluice-trace/1"))).toThrow("sluice-trace/1 has no warrants");
    expect(() => parseTrace(bearing(1, "sluice-trace/2"))).toThrow("only a root event");
    expect(() => parseTrace({ ...trace(), warrant })).toThrow("on the root event");
  });

  test("is refused for a misspelt policy field, a newer format or too many events", () => {
    expect(() => parseTrace({ ...trace(), policy: { scopes: [] } })).toThrow('"scopes"');
    expect(() => parseTrace({ ...trace(), format: "sluice-trace/3" })).toThrow("newer version of Sluice");
    expect(() => parseTrace({ ...trace(), events: Array(LIMITS.events.max + 1) })).toThrow("the event limit");
  });
});

test("a scenario of format 1 opens", () => {
  const stored = readJson(fixture("scenario-1.json"));
  expect(parseScenario(stored)).toEqual(stored);
});

test("a policy opens from a file, which may name its schema, or as a preset", () => {
  expect(loadPolicy(fixture("policy.json"))).toEqual(readJson(fixture("policy.json")));
  const folder = temporaryFolder({
    "a.json": '{"$schema": "x", "scope": ["a.test"]}',
    "b.json": '{"gate": {"SF4": "run"}}',
  });
  expect(loadPolicy(join(folder, "a.json"))).toEqual({ scope: ["a.test"] });
  expect(() => loadPolicy(join(folder, "b.json"))).toThrow('gate: Unrecognized key: "SF4"');
  expect(presetNames().map(loadPolicy)).not.toEqual([]);
  expect(() => loadPolicy("../package")).toThrow("The presets are");
});

/** The value with one part, reached by the given choices, replaced. */
function damaged(value: unknown, [choice, ...rest]: number[], junk: unknown): unknown {
  if (choice === undefined) return junk;
  if (Array.isArray(value) && value.length) {
    return value.with(choice % value.length, damaged(value[choice % value.length], rest, junk));
  }
  if (!isRecord(value)) return junk;
  const key = Object.keys(value)[choice % Object.keys(value).length] ?? "";
  return { ...value, [key]: damaged(value[key], rest, junk) };
}

const runLines = runText.trim().split("\n");
const parseRecords = (records: unknown) =>
  parseRun(
    [records]
      .flat()
      .map((record) => JSON.stringify(record))
      .join("\n"),
  );

test.each([
  ["scenario", readJson(fixture("scenario-1.json")), parseScenario],
  ["trace", trace(), parseTrace],
  ["run", runLines.map((line) => JSON.parse(line)), parseRecords],
])("a %s with any part replaced opens, or gives an InputError", (_format, whole, parse) => {
  const neverCrashes = (choices: number[], junk: unknown) => {
    try {
      parse(damaged(whole, choices, junk));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  };
  const property = fc.property(fc.array(fc.nat(), { maxLength: 6 }), fc.jsonValue({ maxDepth: 2 }), neverCrashes);
  fc.assert(property, { seed: 6, numRuns: 400 });
});
