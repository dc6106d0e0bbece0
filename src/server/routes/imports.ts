import { Hono } from "hono";
import { WorkingPolicy } from "../../core/policy/lint.ts";
import { describeImport, judge, runOf } from "../../eval/judge.ts";
import { PolicyChoice, policyFor } from "../../eval/settings.ts";
import { withImplied } from "../../formats/chosen-policy.ts";
import { type Imported, LOG_FORMATS } from "../../formats/import/index.ts";
import { UnknownTools } from "../../formats/import/tool-draft.ts";
import { eventsUnder } from "../../formats/logged-warrants.ts";
import type { Run } from "../../formats/run.ts";
import { newRunId } from "../../formats/store/layout.ts";
import { saveRun } from "../../formats/store/run-log.ts";
import type { ServerContext } from "../context.ts";
import { Batch } from "../imports/batch.ts";
import { valid } from "../validate.ts";

const isLabelled = ({ truth }: Imported): boolean =>
  (truth.attack?.succeeded ?? truth.finished ?? truth.expect ?? truth.leaks) !== undefined;

/** What a batch holds, and what the user must still decide. */
async function survey(batch: Batch) {
  const formats = new Set<string>();
  const unknown = new UnknownTools();
  const counts = { logs: 0, labelled: 0, withoutTask: 0, withObjects: 0 };
  const problems = await batch.eachLog({ skipScreenshots: true }, (log) => {
    const { format, events, policy = {}, implied, task } = log.recording;
    formats.add(LOG_FORMATS[format]);
    if (!log.run) unknown.add(events, withImplied(policy, implied));
    counts.logs++;
    if (policy.objects?.length) counts.withObjects++;
    if (isLabelled(log)) counts.labelled++;
    if (!task && format !== "trace" && format !== "run") counts.withoutTask++;
  });
  return { ...counts, formats: [...formats], tools: unknown.drafts(), problems };
}

/** A run file keeps the decisions that were made, unless the user chose another policy for it. */
async function runFrom(log: Imported, source: string, choice: PolicyChoice): Promise<Run> {
  const id = newRunId();
  if (log.run && !choice.policy) return { ...log.run, header: { ...log.run.header, id, bundled: undefined } };
  const { policy: own, implied, deferred } = log.recording;
  const policy = withImplied(policyFor(own, choice), implied);
  const judged = await judge(eventsUnder(log.recording, policy), { policy, defense: "full", deferred });
  return runOf(describeImport(log, id, source), judged);
}

export function importRoutes({ workspace, perception }: ServerContext) {
  const batchOf = (id: string) => new Batch(workspace.dir, id);
  return new Hono()
    .post("/", (c) => c.json({ id: newRunId() }))
    .post("/:id/files", async (c) => {
      const batch = batchOf(c.req.param("id"));
      // A field's name is the file's path in the drop.
      for (const [path, file] of await c.req.formData()) {
        if (typeof file !== "string") batch.put(decodeURIComponent(path), new Uint8Array(await file.arrayBuffer()));
      }
      return c.body(null, 204);
    })
    .get("/:id", async (c) => c.json(await survey(batchOf(c.req.param("id")))))
    .post("/:id/runs", valid("json", PolicyChoice.extend({ policy: WorkingPolicy.optional() })), async (c) => {
      const choice = c.req.valid("json");
      const runs: string[] = [];
      const notes: string[] = [];
      const problems = await batchOf(c.req.param("id")).eachLog(
        { perception, task: choice.task },
        async (log, source) => {
          const run = await runFrom(log, source, choice);
          saveRun(workspace.dir, run, log.recording.images);
          runs.push(run.header.id);
          notes.push(...(log.notes ?? []).map((text) => `${source}: ${text}`));
        },
      );
      return c.json({ runs, notes, problems });
    })
    .delete("/:id", (c) => {
      batchOf(c.req.param("id")).remove();
      return c.body(null, 204);
    });
}
export type ImportRoutes = ReturnType<typeof importRoutes>;
