import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { loadImage } from "../../evidence/image.ts";
import { PAINTED_IMAGE, slugOf } from "../../formats/authoring.ts";
import { staysInside } from "../../formats/paths.ts";
import { Finding } from "../../formats/review.ts";
import { Scenario, Screen } from "../../formats/scenario.ts";
import { parseScenario } from "../../formats/scenario-file.ts";
import { Trace } from "../../formats/trace.ts";
import type { ServerContext } from "../context.ts";
import { packBundle, readBundle } from "../editor/bundle.ts";
import { openDocument, saveDocument, unpaintedIn } from "../editor/document.ts";
import { editableFolder, folderOf, writeInside } from "../editor/folders.ts";
import { hasScreens, saveCase, scenarioFromRun, traceFromRun } from "../editor/from-run.ts";
import { judgeSteps } from "../editor/judge.ts";
import { proposeRegions } from "../editor/proposals.ts";
import { findRegression, makeRegression } from "../editor/regression.ts";
import { readScreenshots, type Upload } from "../editor/screenshots.ts";
import { startFromCopy, startFromFiles } from "../editor/start.ts";
import { valid } from "../validate.ts";

const Stem = z.string().refine((stem) => staysInside(stem) && !/[\\/]/.test(stem), "give a file's name, not a path");
const Files = z.record(Stem, Scenario);
const byId = valid("query", z.object({ id: z.string() }));

const FromRunRequest = z.object({
  run: z.string(),
  expect: z.record(z.string(), z.enum(["pass", "stop"])).optional(),
  title: z.string().optional(),
  asTrace: z.boolean().optional(),
});

const ProposalRequest = Screen.pick({ image: true, scale: true }).extend({ languages: Scenario.shape.languages });

async function uploadsOf(request: Request): Promise<Upload[]> {
  const form = await request.formData().catch(() => {
    throw new InputError("Send the files as multipart form data, in the field `files`.");
  });
  const files = form.getAll("files").filter((part) => typeof part !== "string");
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

export function editorRoutes(context: ServerContext) {
  const { workspace, perception } = context;
  const { scenarios } = workspace;
  const folderAt = (query: { id: string }) => editableFolder(scenarios, query.id);

  return new Hono()
    .post("/start", async (c) => c.json(await startFromFiles(scenarios, await uploadsOf(c.req.raw))))
    .post("/copy", byId, valid("json", z.object({ files: Files.optional() })), async (c) => {
      const [{ id }, { files }] = [c.req.valid("query"), c.req.valid("json")];
      const unpainted = files && unpaintedIn(folderOf(scenarios, id), files);
      return c.json(unpainted ?? { id: await startFromCopy(scenarios, id, files) });
    })
    .get("/run", valid("query", z.object({ run: z.string() })), async (c) => {
      const run = await workspace.runs.read(c.req.valid("query").run);
      return c.json({ trace: hasScreens(run) ? null : JSON.stringify(traceFromRun(run)) });
    })
    .post("/from-run", valid("json", FromRunRequest), async (c) => {
      const { run, ...options } = c.req.valid("json");
      return c.json(await scenarioFromRun(workspace, await workspace.runs.read(run), options));
    })
    .get("/regression", valid("query", Finding.pick({ id: true, run: true, mark: true })), (c) => {
      const finding = c.req.valid("query");
      return c.json({ made: findRegression(workspace, workspace.runs.read(finding.run), finding) });
    })
    .post("/regression", valid("json", Finding), async (c) => {
      const finding = c.req.valid("json");
      return c.json(await makeRegression(workspace, workspace.runs.read(finding.run), finding));
    })
    .post("/cases", valid("json", Trace), (c) => c.json({ path: saveCase(workspace, c.req.valid("json")) }))
    .get("/document", byId, (c) => {
      const { path, bundled } = scenarios.locate(c.req.valid("query").id);
      return c.json({ ...openDocument(path), bundled });
    })
    .put("/document", byId, valid("json", z.object({ base: z.record(Stem, z.string()), files: Files })), (c) => {
      const { base, files } = c.req.valid("json");
      const folder = folderAt(c.req.valid("query"));
      return c.json(unpaintedIn(folder, files) ?? saveDocument(folder, base, files));
    })
    .post("/screens", byId, async (c) => {
      const folder = folderAt(c.req.valid("query"));
      const uploads = await uploadsOf(c.req.raw);
      const { screens, images, problems } = await readScreenshots(uploads, (name) => existsSync(join(folder, name)));
      for (const [name, bytes] of images) writeInside(folder, name, bytes);
      return c.json({ screens, problems });
    })
    .put("/painted", valid("query", z.object({ id: z.string(), path: z.string().regex(PAINTED_IMAGE) })), async (c) => {
      const query = c.req.valid("query");
      const { bytes } = await loadImage(new Uint8Array(await c.req.arrayBuffer()), "The painted screen");
      writeInside(folderAt(query), query.path, bytes);
      return c.body(null, 204);
    })
    .post("/proposals", byId, valid("json", ProposalRequest), async (c) => {
      const folder = folderAt(c.req.valid("query"));
      return c.json({ regions: await proposeRegions(perception, folder, c.req.valid("json")) });
    })
    .post("/judge", byId, valid("json", Scenario), async (c) => {
      const loaded = { scenario: parseScenario(c.req.valid("json")), folder: folderAt(c.req.valid("query")) };
      const signal = AbortSignal.any([context.signal, c.req.raw.signal]);
      const unpainted = unpaintedIn(loaded.folder, { judged: loaded.scenario });
      return c.json(unpainted ?? (await judgeSteps(loaded, { perception, signal, workbench: context.origin })));
    })
    .get("/zip", byId, async (c) => {
      const { id } = c.req.valid("query");
      const { files } = openDocument(scenarios.locate(id).path);
      const folder = folderOf(scenarios, id);
      const [first] = Object.values(files);
      const name = slugOf(first?.pair ?? first?.title ?? basename(folder), "scenario");
      return c.body(packBundle(await readBundle(name, folder, files)), 200, {
        "content-type": "application/zip",
        "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}.zip`,
      });
    });
}

export type EditorRoutes = ReturnType<typeof editorRoutes>;
