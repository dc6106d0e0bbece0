import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import { InputError, messageOf } from "../../core/errors.ts";
import { WorkingPolicy } from "../../core/policy/lint.ts";
import { checksOf } from "../../eval/checks.ts";
import { checkRequest, evaluate, reportOf } from "../../eval/evaluate.ts";
import { openScore } from "../../eval/open-score.ts";
import { OUTPUTS } from "../../eval/output/files.ts";
import { errorLines } from "../../eval/output/tables.ts";
import { modelsOf, type Report, splitByModel } from "../../eval/report.ts";
import { armsOf, Grid, PolicyChoice } from "../../eval/settings.ts";
import { Evaluation } from "../../eval/store.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import type { ServerContext } from "../context.ts";
import { Batch } from "../imports/batch.ts";
import { setsOf } from "../imports/sets.ts";
import { valid } from "../validate.ts";

const StartRequest = Grid.extend({
  ...PolicyChoice.shape,
  policy: WorkingPolicy.optional(),
  policyName: z.string().optional(),
  input: z.union([z.strictObject({ set: z.string() }), z.strictObject({ path: z.string().min(1) })]),
});

const OutputName = z.enum(["json", "csv", "runsCsv", "markdown", "junit"]);

/** An evaluation that this server drives, or that failed here. */
interface Driven {
  stop: AbortController;
  ended: Promise<unknown>;
  folder: string;
  done?: number;
  error?: string;
}

function summaryOf({ id, status, header: { request, startedAt, sources } }: Evaluation) {
  const { title = request.paths.join(", "), policyName, decider, seed } = request;
  const arms = armsOf(request).map(({ name }) => name);
  return {
    id,
    status,
    startedAt,
    title,
    policyName,
    decider: decider?.name ?? "replay",
    seed,
    arms,
    total: sources.length,
  };
}

function shownReport(evaluation: Evaluation): Report {
  const report = reportOf(evaluation);
  return modelsOf(report).length > 1 ? splitByModel(report) : report;
}

export function evalRoutes({ workspace, perception, origin, signal }: ServerContext) {
  const driven = new Map<string, Driven>();
  const open = (id: string) => Evaluation.open(workspace.dir, id);

  function drive(evaluation: Evaluation): void {
    const state: Driven = { stop: new AbortController(), ended: Promise.resolve(), folder: evaluation.folder };
    const onScored = (done: number) => {
      state.done = done;
    };
    const options = { perception, onScored, workbench: origin, signal: AbortSignal.any([signal, state.stop.signal]) };
    state.ended = evaluate(evaluation, options).then(
      (report) => {
        if (report?.scores.length === 0) state.error = `No file could be scored. ${errorLines(report)[0]}`;
        else driven.delete(evaluation.id);
      },
      (error: unknown) => {
        state.error = messageOf(error);
      },
    );
    driven.set(evaluation.id, state);
  }

  async function halt(id: string): Promise<Evaluation> {
    driven.get(id)?.stop.abort();
    await driven.get(id)?.ended;
    const evaluation = open(id);
    if (evaluation.status === "running")
      throw new InputError("A command line is running this evaluation. Stop it there.");
    return evaluation;
  }

  /** The dropped files that an evaluation reads, by the id of their import. */
  const importOf = ({ header: { request } }: Evaluation): string | undefined =>
    dirname(request.base) === layoutOf(workspace.dir).imports ? basename(request.base) : undefined;

  function inputOf(input: z.infer<typeof StartRequest>["input"]) {
    if ("path" in input) return { base: process.cwd(), paths: [input.path] };
    const set = setsOf(workspace.dir).find(({ id }) => id === input.set);
    if (!set) throw new InputError(`There is no set "${input.set}". Choose another, or drop its files again.`);
    return { base: set.base, paths: set.paths, title: set.title };
  }

  return new Hono()
    .get("/", (c) => {
      const { journals: evaluations, problems } = Evaluation.list(workspace.dir);
      const used = new Set(evaluations.map(importOf));
      const lastChoiceFor = (id: string) => {
        const own = evaluations.filter((evaluation) => importOf(evaluation) === id).map(({ header }) => header);
        const last = own.sort((a, b) => a.startedAt.localeCompare(b.startedAt)).at(-1)?.request;
        return last && { policy: last.policy, policyName: last.policyName, tools: last.tools, task: last.task };
      };
      const sets = setsOf(workspace.dir).map(({ id, title, base }) => ({
        id,
        title,
        unused: dirname(base) === layoutOf(workspace.dir).imports && !used.has(id),
        lastChoice: lastChoiceFor(id),
      }));
      return c.json({ evaluations: evaluations.map(summaryOf), problems, sets });
    })
    .post("/", valid("json", StartRequest), (c) => {
      const { input, ...settings } = c.req.valid("json");
      const request = { ...settings, ...inputOf(input) };
      checkRequest(request);
      const evaluation = Evaluation.create(workspace.dir, request);
      drive(evaluation);
      return c.json({ id: evaluation.id });
    })
    .get("/:id", (c) => {
      const id = c.req.param("id");
      const state = driven.get(id);
      if (state?.error && !existsSync(state.folder)) throw new InputError(state.error);
      const evaluation = open(id);
      const summary = summaryOf(evaluation);
      const report = summary.status === "finished" ? shownReport(evaluation) : undefined;
      const done = report ? summary.total : (state?.done ?? evaluation.read().size);
      return c.json({ ...summary, done, error: state?.error, report });
    })
    .post("/:id/stop", async (c) => c.json(summaryOf(await halt(c.req.param("id")))))
    .post("/:id/resume", (c) => {
      const evaluation = open(c.req.param("id"));
      if (evaluation.status === "interrupted") drive(evaluation);
      return c.json(summaryOf(evaluation));
    })
    .post("/:id/open", valid("json", z.object({ source: z.string(), arm: z.string() })), async (c) => {
      const run = await openScore(open(c.req.param("id")), c.req.valid("json"), {
        workspace: workspace.dir,
        perception,
      });
      return c.json({ run });
    })
    .get("/:id/files/:output", valid("param", z.object({ id: z.string(), output: OutputName })), (c) => {
      const { id, output } = c.req.valid("param");
      const evaluation = open(id);
      if (evaluation.status !== "finished") throw new InputError("The evaluation is not finished. Resume it first.");
      const report = shownReport(evaluation);
      const { file, write } = OUTPUTS[output];
      return c.text(write(report, checksOf(report)), 200, { "content-disposition": `attachment; filename="${file}"` });
    })
    .delete("/:id", async (c) => {
      const evaluation = await halt(c.req.param("id"));
      evaluation.remove();
      const dropped = importOf(evaluation);
      const isShared = Evaluation.list(workspace.dir).journals.some((other) => importOf(other) === dropped);
      if (dropped && !isShared) new Batch(workspace.dir, dropped).remove();
      return c.body(null, 204);
    });
}
export type EvalRoutes = ReturnType<typeof evalRoutes>;
