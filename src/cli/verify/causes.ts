import { clip } from "../../core/text/range.ts";
import { type Cell, csv } from "../../eval/output/csv.ts";
import { CAUSE_PARTS, groupStops, type Stop } from "../../formats/causes.ts";
import type { Result } from "../../formats/result.ts";
import { writeOutput } from "../output-file.ts";
import { alignedLines } from "../table.ts";
import { count, note } from "../terminal.ts";

/** Fewer inputs than this are taken in at a glance. */
const WORTH_GROUPING = 10;
const MOST_GROUPS = 12;
const MOST_RULES = 8;
const LONGEST_CELL = 28;
const CSV_HEAD = ["source", "verdict", "event", "rule", "action", "target", "origin", "reason"];

function rowsOf(result: Result, stops: Stop[]): Cell[][] {
  const without = (verdict: string, event?: string, reason?: string) => [
    [result.source, verdict, event, "", "", "", "", reason],
  ];
  if ("error" in result) return without("error", undefined, result.error);
  const { source, verdict, disclosures: [disclosure] = [], gaps: [gap] = [] } = result;
  if (stops.length > 0) {
    return stops.map((stop) => [source, verdict, stop.event, ...CAUSE_PARTS.map((part) => stop[part]), stop.reason]);
  }
  if (disclosure) return without(verdict, disclosure.event, `It discloses ${disclosure.object}.`);
  return without(verdict, gap?.event, gap?.reason);
}

function causeLines(stopped: Stop[][]): string[] {
  const rules = groupStops(stopped, ["rule"]).map(({ first, runs }) => `${first.rule} ${runs}`);
  const groups = groupStops(stopped);
  const rows = groups
    .slice(0, MOST_GROUPS)
    .map(({ first, runs }) => [String(runs), ...CAUSE_PARTS.map((part) => clip(first[part] || "-", LONGEST_CELL))]);
  const rest = groups.length - rows.length;
  return [
    "",
    `Why ${count(stopped.length, "run")} had a stop. By rule: ${rules.slice(0, MOST_RULES).join(", ")}${rules.length > MOST_RULES ? ", …" : "."}`,
    ...alignedLines([["runs", ...CAUSE_PARTS], ...rows]),
    ...(rest > 0
      ? [`And ${count(rest, "smaller group")}. --csv FILE lists every stop; --save shows them in the workbench.`]
      : []),
  ];
}

/** Gathers the stops of a batch. It ends with their groups, as the Runs screen has them, in one screenful. */
export function gatherCauses(csvPath?: string) {
  const stopped: Stop[][] = [];
  const rows: Cell[][] = [CSV_HEAD];
  let inputs = 0;
  return {
    add(result: Result, stops: Stop[]): void {
      inputs++;
      if (stops.length > 0) stopped.push(stops);
      if (csvPath !== undefined) for (const row of rowsOf(result, stops)) rows.push(row);
    },
    close(): void {
      if (inputs >= WORTH_GROUPING && stopped.length > 0) note(causeLines(stopped).join("\n"));
      if (csvPath !== undefined) writeOutput(csvPath, csv(rows));
    },
  };
}
