import { InputError, parseAs } from "../core/errors.ts";
import { policyHash } from "../core/policy/policy.ts";
import { parseJson } from "./json.ts";
import { checkLimit } from "./limits.ts";
import { applyRecord, RUN_FORMAT, type Run, RunHeader, RunRecord, startRun } from "./run.ts";
import { checkLineage } from "./trace.ts";
import { checkFormat } from "./version.ts";

export const serializeRecord = (record: RunRecord): string => `${JSON.stringify(record)}\n`;

export function parseHeader(line: string, what: string, parse = parseJson): RunHeader {
  const value = parse(line, `${what}, line 1,`);
  checkFormat(value, RUN_FORMAT, what);
  return parseAs(RunHeader, value, `${what}, line 1,`);
}

export const parseRecord = (line: string, what: string): RunRecord => parseAs(RunRecord, parseJson(line, what), what);

/** Reads a run's JSON Lines. A last line that a crash cut short is left out: it was never acknowledged. */
export function parseRun(text: string, what = "The run", parse = parseJson): Run {
  const lines = text.split("\n");
  const run = startRun(parseHeader(lines[0] ?? "", what, parse));
  for (const [index, line] of lines.entries()) {
    if (index === 0 || !line.trim()) continue;
    const place = `${what}, line ${index + 1},`;
    let value: unknown;
    try {
      value = parse(line, place);
    } catch (error) {
      if (index === lines.length - 1) break;
      throw error;
    }
    const record = parseAs(RunRecord, value, place);
    if (record.kind === "run") throw new InputError(`${place} starts a second run. Keep one run in a file.`);
    applyRecord(run, record);
    checkLimit("events", run.events.length, what);
  }
  checkLineage(run.events, what);
  return run;
}

/** The records that rebuild a run. Of several policy changes, only the last is among them. */
export function recordsOf(run: Run): RunRecord[] {
  return [
    run.header,
    ...run.events.map((event): RunRecord => ({ kind: "event", event })),
    ...run.decisions,
    ...run.answers,
    ...run.modelCalls,
    ...(policyHash(run.policy) === policyHash(run.header.policy)
      ? []
      : [{ kind: "policy", policy: run.policy } as const]),
    ...(run.end ? [run.end] : []),
  ];
}

export const serializeRun = (run: Run): string => recordsOf(run).map(serializeRecord).join("");
