import type { Finding } from "../../../formats/review.ts";
import { judgementsOf } from "../../../formats/run.ts";
import { body } from "../../api.ts";
import { editorApi } from "../../editor/api.ts";
import { editorLinks } from "../../editor/links.ts";
import { fetchRuns } from "../room/use-runs.ts";

const EXPECTED = { agreed: undefined, missed: "stop", "wrongly-stopped": "pass" } as const;

/** Keeps a finding's run as a test in which its step must be decided as the finding says. */
export async function makeRegression({ run: id, event, mark }: Finding): Promise<{ href?: string; path?: string }> {
  const [run] = await fetchRuns([id]);
  if (!run) throw new Error("This finding's run is no longer in the workspace.");
  const expected = EXPECTED[mark];
  if (expected && !judgementsOf(run).some((judgement) => judgement.id === event)) {
    throw new Error("A test expects a decision, and this step is no action. Note the finding on the action itself.");
  }
  const json = { run: id, title: `${run.header.title} (regression)`, expect: expected && { [event]: expected } };
  const made = await body(editorApi["from-run"].$post({ json }));
  return made.kind === "scenario" ? { href: editorLinks.scenario(made.id) } : { path: made.path };
}
