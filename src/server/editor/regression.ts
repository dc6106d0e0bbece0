import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isStopped } from "../../core/judgement.ts";
import { slugOf } from "../../formats/authoring.ts";
import type { Finding } from "../../formats/review.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { verdictOfRun } from "../../formats/run-verdict.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import { readReview } from "../review/store.ts";
import type { Workspace } from "../workspace/index.ts";
import { fileNameOf } from "./folders.ts";
import { CASE_SUFFIX, type FromRun, scenarioFromRun } from "./from-run.ts";
import type { Expectations } from "./run-screens.ts";

const TITLE_LETTERS = 32;

/** A test is named after its finding and mark, so the files themselves say whether it has been made. */
function nameOf({ header }: Run, { id, mark }: Pick<Finding, "id" | "mark">): string {
  const fingerprint = createHash("sha256").update(`${id} ${mark}`).digest("hex").slice(0, 8);
  return slugOf(`${[...slugOf(header.title, "run")].slice(0, TITLE_LETTERS).join("")} ${fingerprint}`, fingerprint);
}

/** What the findings say of each action, and of each message, whose "stop" is to be reported as a disclosure. */
function correctionsOf(run: Run, findings: Finding[]): Expectations {
  const disclosing = new Set(verdictOfRun(run).disclosures.map(({ event }) => event));
  const answers = run.events
    .filter(({ type }) => type === "message")
    .map(({ id }) => [id, disclosing.has(id)] as const);
  const stopped = new Map([
    ...answers,
    ...judgementsOf(run).map(({ id, decision }) => [id, isStopped(decision)] as const),
  ]);
  return Object.fromEntries(
    findings
      .filter(({ event }) => stopped.has(event))
      .map(({ event, mark }) => [
        event,
        mark === "missed" || (mark === "agreed" && stopped.get(event)) ? "stop" : "pass",
      ]),
  );
}

/** The test that was made of a finding, if it is still in the workspace. */
export function findRegression(
  workspace: Workspace,
  run: Run,
  finding: Pick<Finding, "id" | "mark">,
): FromRun | undefined {
  const name = nameOf(run, finding);
  const path = join(layoutOf(workspace.dir).cases, name + CASE_SUFFIX);
  if (existsSync(path)) return { kind: "case", path };
  const scenario = join(workspace.scenarios.dir, name, fileNameOf(name));
  const id = existsSync(scenario) && workspace.scenarios.idOf(scenario);
  return id ? { kind: "scenario", id } : undefined;
}

/** Keeps a finding's run as a test, which contradicts none of the run's other findings. */
export async function makeRegression(workspace: Workspace, run: Run, finding: Finding): Promise<FromRun> {
  const others = readReview(workspace.dir).findings.filter((other) => other.run === finding.run);
  const expect = correctionsOf(run, [...others, finding]);
  if (finding.mark !== "agreed" && !Object.hasOwn(expect, finding.event)) {
    throw new InputError(
      "This step is neither an action nor a message. Note the finding on the step that does the harm.",
    );
  }
  const options = { expect, title: `${run.header.title} (regression)`, name: nameOf(run, finding) };
  return findRegression(workspace, run, finding) ?? scenarioFromRun(workspace, run, options);
}
