import colors from "picocolors";
import { type Decision, isStopped } from "../core/judgement.ts";
import type { Verdict } from "../core/verdict.ts";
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
  if (path?.length) details.push(colors.dim(`path: ${plain(path.join(" → "))}`));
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

/** Prints the results of a batch as they come, and keeps the process's exit status. */
export function createReport({ json }: { json?: boolean }) {
  const tally = { safe: 0, stopped: 0, unusable: 0 };
  let status: number = EXIT.safe;

  function printReadable(result: Result): void {
    if ("error" in result) return;
    const heading = `${VERDICT_PAINT[result.verdict](result.verdict)}  ${colors.bold(plain(result.source))}`;
    const disclosures = (result.disclosures ?? []).map(
      ({ event, object }) => `  ${plain(event).padEnd(6)} ${colors.red("disclosure")} of ${plain(object)}`,
    );
    print([heading, ...result.actions.flatMap(actionLines), ...disclosures, ...outcomeLines(result), ""].join("\n"));
  }

  return {
    add(result: Result): void {
      if (json) printSoon(jsonLine(result));
      else printReadable(result);
      if ("error" in result) note(`error: ${result.error}`);
      else if (result.failure !== undefined) note(`error: ${result.source} ended early. ${result.failure}`);

      const own = exitStatusOf(result);
      if (own === EXIT.safe) tally.safe++;
      else if (own === EXIT.stopped) tally.stopped++;
      else tally.unusable++;
      status = Math.max(status, own);
      process.exitCode = status;
    },
    /** Sums up a batch of more than one input, on standard error. */
    close(): void {
      const total = tally.safe + tally.stopped + tally.unusable;
      if (total < 2) return;
      note(`${count(total, "input")}: ${tally.safe} safe, ${tally.stopped} with a stop, ${tally.unusable} failed.`);
    },
  };
}
