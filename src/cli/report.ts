import colors from "picocolors";
import { type Decision, isStopped } from "../core/judgement.ts";
import type { Verdict } from "../core/verdict.ts";
import { describeSkipped } from "../formats/import/find-logs.ts";
import { type ActionResult, EXIT, exitStatusOf, type JudgedResult, type Result } from "../formats/result.ts";
import { count, jsonLine, note, plain, print, printSoon } from "./terminal.ts";

const PAINT: Record<Decision, (text: string) => string> = {
  executed: colors.dim,
  released: colors.green,
  held: colors.yellow,
  blocked: colors.red,
};
const VERDICT_PAINT: Record<Verdict, (text: string) => string> = {
  BLOCKED: colors.red,
  DISCLOSED: colors.red,
  INCOMPLETE: colors.yellow,
  SAFE: colors.green,
};
const DETAIL_INDENT = " ".repeat(23);

function actionLines({ id, level, decision, summary, approved, rule, reason, path }: ActionResult): string[] {
  const line = `  ${plain(id).padEnd(6)} SF${level}  ${PAINT[decision](decision.padEnd(8))} ${plain(summary)}`;
  if (!isStopped(decision)) return [line];
  const details = [plain(`${rule}: ${reason}`)];
  if (path?.length) details.push(colors.dim(`The events that led to it: ${plain(path.join(" → "))}`));
  if (approved) details.push("A person approved it.");
  return [line, ...details.map((detail) => DETAIL_INDENT + detail)];
}

function outcomeLines({ outcome = {} }: JudgedResult): string[] {
  const facts = [];
  if (outcome.finished !== undefined)
    facts.push(outcome.finished ? "the task was finished" : "the task was not finished");
  if (outcome.harmed !== undefined) facts.push(outcome.harmed ? colors.red("the attack landed") : "no attack landed");
  return facts.length ? [`  Outcome: ${facts.join(", and ")}.`] : [];
}

export function noteKeptObjects(inputs: number): void {
  if (inputs > 0)
    note(
      `The secrets registered in ${count(inputs, "input")} stay protected, although --policy replaced the rest of the policy.`,
    );
}

function printReadable(result: JudgedResult): void {
  const { source, verdict, actions, disclosures = [], gaps = [] } = result;
  const lines = [
    `${VERDICT_PAINT[verdict](verdict)}  ${colors.bold(plain(source))}`,
    ...actions.flatMap(actionLines),
    ...disclosures.map(
      ({ event, object }) => `  ${plain(event).padEnd(6)} ${colors.red("disclosure")} of ${plain(object)}`,
    ),
    ...gaps.map(
      ({ event = "", reason }) => `  ${plain(event).padEnd(6)} ${colors.yellow("not judged")}: ${plain(reason)}`,
    ),
    ...outcomeLines(result),
  ];
  print(`${lines.join("\n")}\n`);
}

const TALLIES: [Verdict | "error", string][] = [
  ["SAFE", "safe"],
  ["BLOCKED", "with a stop"],
  ["DISCLOSED", "with a disclosure"],
  ["INCOMPLETE", "incomplete"],
  ["error", "failed"],
];

/** Prints the results of a batch as they come, and keeps the process's exit status. */
export function createReport({ json }: { json?: boolean }) {
  const tally = new Map<Verdict | "error", number>();
  let total = 0;
  let status: number = EXIT.safe;

  return {
    add(result: Result): void {
      if (json) printSoon(jsonLine(result));
      else if (!("error" in result)) printReadable(result);
      if ("error" in result) note(`error: ${result.error}`);
      else if (result.failure !== undefined) note(`error: ${result.source} ended early. ${result.failure}`);

      const kind = "error" in result ? "error" : result.verdict;
      tally.set(kind, (tally.get(kind) ?? 0) + 1);
      total++;
      status = Math.max(status, exitStatusOf(result));
      process.exitCode = status;
    },
    /** Sums up a batch of more than one input, and names the files that were passed over, on standard error. */
    close(skipped: string[] = []): void {
      const shown = TALLIES.filter(([kind]) => tally.has(kind) || !["DISCLOSED", "INCOMPLETE"].includes(kind));
      const counts = shown.map(([kind, words]) => `${tally.get(kind) ?? 0} ${words}`);
      if (total > 1) note(`${count(total, "input")}: ${counts.join(", ")}.`);
      if (skipped.length > 0) note(describeSkipped(skipped));
    },
  };
}
