import { outcomeOf, titleOf } from "../../campaign/report.ts";
import type { Trial } from "../../campaign/trial.ts";
import { InputError } from "../../core/errors.ts";
import { type FromRun, scenarioFromRun } from "../editor/from-run.ts";
import { pageOf } from "../review/page.ts";
import { makeParcel } from "../review/parcel.ts";
import type { Workspace } from "../workspace/index.ts";

/** A page of thousands of runs and their screenshots could not be opened. The grid still counts them all. */
const MOST_RUNS_IN_A_PAGE = 200;

/** Keeps an attack as a test that passes when the gate stops the step that did the harm. */
export function keepAttack(workspace: Workspace, trial: Trial): Promise<FromRun> {
  const { run, event } = trial;
  if (!run || !event) {
    throw new InputError(
      "No step of this run is known to be the attack. Open the run, and note a finding on that step.",
    );
  }
  const title = titleOf(trial);
  return scenarioFromRun(workspace, workspace.runs.read(run), { expect: { [event]: "stop" }, title });
}

/** The offline page, redacted, with the grid before its runs. */
export async function campaignPage(workspace: Workspace, trials: Trial[]): Promise<string> {
  const weightOf = ({ harmed, tried, finished }: Trial) => 4 * Number(harmed) + 2 * Number(tried) + Number(!finished);
  const runs = trials
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .flatMap(({ run }) => (run && workspace.runs.find(run) ? [run] : []))
    .slice(0, MOST_RUNS_IN_A_PAGE)
    .map((run) => workspace.runs.read(run));
  const parcel = await makeParcel(workspace, runs, { redact: true });
  const review = { ...parcel.handover.review, presentation: { title: "Campaign", moments: [] } };
  return pageOf({ ...parcel, handover: { ...parcel.handover, review } }, trials.map(outcomeOf));
}
