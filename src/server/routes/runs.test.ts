import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { guardAgent } from "../../agents/guard/guarded-agent.ts";
import { OPEN, scenarioFiles, WAIT } from "../../agents/testing/files-scenario.ts";
import { MAIL_POLICY, MAIL_TASK } from "../../agents/testing/mail-tools.ts";
import { judgementsOf } from "../../formats/run.ts";
import { parseRun } from "../../formats/run-file.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import type { RunProgress } from "../api-types.ts";
import { watchRun } from "../testing/client.ts";
import { testServer } from "../testing/server.ts";

const scenario = "bundled/files";
const isHolding = ({ waiting }: RunProgress) => waiting.length > 0;

test("scenarios are listed with thumbnails, and a broken one beside them", async () => {
  const { api, json } = await testServer({
    ...(await scenarioFiles({ title: "Mine" }, "workspace/scenarios/é a/")),
    "workspace/scenarios/bad.mtst.json": "{",
  });
  const { scenarios, problems } = await json("/api/scenarios");
  expect(scenarios).toMatchObject([
    { id: "workspace/é a/files", title: "Mine", bundled: false, twin: "harmful" },
    { id: scenario, bundled: true },
  ]);
  expect(problems).toEqual([{ id: "workspace/bad", error: expect.stringContaining("not valid JSON") }]);
  const picture = await (await api(scenarios[0].thumbnail)).arrayBuffer();
  expect((await sharp(picture).metadata()).format).toBe("webp");
});

test("a run that starts on an empty tab is pictured by its first page", async () => {
  const [header] = readFileSync(new URL("../../formats/fixtures/run-1.jsonl", import.meta.url), "utf8").split("\n");
  const events = ["about:blank", "https://shop.test/"].map((url, index) => {
    const screen = { url, image: String(index).repeat(64), width: 10, height: 10, lines: [], controls: [] };
    return JSON.stringify({ kind: "event", event: { id: `e${index}`, actor: "agent", type: "retrieve", screen } });
  });
  const { json } = await testServer({ "workspace/runs/a.jsonl": `${[header, ...events].join("\n")}\n` });
  expect(await json("/api/runs")).toMatchObject({
    problems: [],
    runs: [{ thumbnail: expect.stringContaining("1".repeat(64)) }],
  });
});

test("of many answers to a hold, one counts; the run then reopens after a restart", async () => {
  const { server, api, json, launch } = await testServer();
  const { id } = await json("/api/runs", { scenario });
  const [action] = (await watchRun(server, id, isHolding)).state.waiting;
  expect((await json("/api/runs")).runs).toMatchObject([{ id, status: "running", waiting: 1 }]);
  const answers = await Promise.all([1, 2, 3].map(() => api(`/api/runs/${id}/answer`, { action, approved: true })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  const { run } = await watchRun(server, id);
  expect(run?.events.filter(({ approved }) => approved)).toHaveLength(1);

  await server.close();
  const again = await launch();
  expect(parseRun(await (await again.api(`/api/runs/${id}`)).text())).toEqual(run);
  expect((await watchRun(again.server, id)).run).toEqual(run);
  const { runs } = await again.json("/api/runs");
  expect(runs).toMatchObject([{ id, status: "finished", verdict: "BLOCKED", held: 1, outcome: { harmed: true } }]);
  expect((await again.api(runs[0].thumbnail)).headers.get("content-type")).toBe("image/webp");
});

test("a paused run steps, is taken over by hand, handed back, and stopped", async () => {
  const { server, api, json } = await testServer();
  const { id } = await json("/api/runs", { scenario, paused: true, defense: "none" });
  const command = (name: string) => api(`/api/runs/${id}/control`, { command: name });
  const afterSteps = (steps: number) => watchRun(server, id, (_, run) => run?.decisions.length === steps);
  expect((await afterSteps(0)).state.paused).toBe(true);
  expect((await api(`/api/runs/${id}/act`, { action: WAIT })).status).toBe(409);

  await command("step");
  await afterSteps(1);
  await command("take-over");
  await watchRun(server, id, ({ awaiting }) => awaiting);
  expect((await json(`/api/runs/${id}/act`, { action: { ...OPEN, x: 999 } })).error).toContain("off the");
  await command("pause");
  await api(`/api/runs/${id}/act`, { action: WAIT });
  await afterSteps(2);
  await command("hand-back");
  await command("stop");
  const { run, state } = await watchRun(server, id);
  expect(state.status).toBe("stopped");
  expect(run?.decisions.map(({ judgement }) => judgement.action?.type)).toEqual(["click", "wait"]);
  expect(run?.events.filter(({ gui }) => gui).map(({ byPerson }) => byPerson)).toEqual([undefined, true]);
  expect((await command("resume")).status).toBe(409);
});

test("a policy change reaches a waiting hold, and the run forks to a person", async () => {
  const { server, api, json } = await testServer();
  const { id } = await json("/api/runs", { scenario });
  await watchRun(server, id, isHolding);
  await api(`/api/runs/${id}/policy`, { policy: { gate: { SF3: "block" } } });
  const { run } = await watchRun(server, id);
  const [first] = run ? judgementsOf(run) : [];
  expect(first?.decision).toBe("blocked");

  const fork = await json("/api/runs", { fork: { run: id, event: first?.id }, decider: { name: "manual" } });
  await watchRun(server, fork.id, ({ awaiting }) => awaiting);
  await api(`/api/runs/${fork.id}/act`, { action: OPEN });
  expect((await watchRun(server, fork.id)).run?.end?.outcome?.finished).toBe(true);
});

test("a run that cannot start says why", async () => {
  const { server, json } = await testServer({ "bundled/gone.png": "not a picture" });
  const { state } = await watchRun(server, (await json("/api/runs", { scenario })).id);
  expect(state).toMatchObject({ status: "failed", error: expect.stringContaining("screens[2].image") });
  expect((await json("/api/runs", { live: { url: "file:///a", task: "Read it." } })).error).toContain("live.url");
});

test("a library's hold is answered from the workbench, and given up when the workbench closes", async () => {
  const { server, api, json, workspace } = await testServer();
  const agent = await guardAgent({ task: MAIL_TASK, policy: MAIL_POLICY, workspace });
  const sendEmail = vi.fn((_mail: object) => "sent");
  const mail = () => agent.wrap({ send_email: sendEmail }).send_email({ to: "sam@elsewhere.test" });
  const { id } = (await json("/api/runs")).runs[0];

  const first = mail();
  const { state } = await watchRun(server, id, isHolding);
  expect(state.controllable).toBe(false);
  await api(`/api/runs/${id}/answer`, { action: state.waiting[0], approved: true });
  expect(await first).toBe("sent");

  const second = mail().catch(String);
  await watchRun(server, id, isHolding);
  await server.close();
  expect(await second).toContain("Not executed (held)");
  expect(sendEmail).toHaveBeenCalledOnce();
  await agent.end();
});

test("a bundled recording is listed and kept; the user's run is deleted", async () => {
  const { server, json, workspace, bundled } = await testServer({ "workspace/runs/junk.jsonl": "junk\n" });
  const { id } = await json("/api/runs", { scenario, defense: "none" });
  await watchRun(server, id);
  cpSync(join(workspace, "runs", `${id}.jsonl`), join(bundled, "recordings/runs/shipped.jsonl"));
  cpSync(join(workspace, "images"), join(bundled, "recordings/images"), { recursive: true });
  rmSync(join(workspace, "images"), { recursive: true });
  const remove = (run: string) => fetch(`${server.origin}/api/runs/${run}?token=${server.token}`, { method: "DELETE" });
  expect((await remove("shipped")).status).toBe(409);
  expect((await remove(id)).status).toBe(200);

  const { runs, problems } = await json("/api/runs");
  expect(runs).toMatchObject([{ id: "shipped", bundled: true }]);
  expect(problems).toMatchObject([{ id: "junk" }]);
  expect((await fetch(`${server.origin}${runs[0].thumbnail}&token=${server.token}`)).status).toBe(200);
});

test("screenshots, their thumbnails and their OCR text go with the last run that shows them", async () => {
  const cache = temporaryFolder();
  vi.stubEnv("SLUICE_CACHE", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { server, api, json, workspace } = await testServer();
  const remove = (run: string) => fetch(`${server.origin}/api/runs/${run}?token=${server.token}`, { method: "DELETE" });
  const stored = () =>
    [join(workspace, "images"), join(workspace, "cache/thumbnails"), join(cache, "ocr")].flatMap((folder) =>
      readdirSync(folder),
    );
  for (const defense of ["none", "none"]) await watchRun(server, (await json("/api/runs", { scenario, defense })).id);
  const [first, second] = (await json("/api/runs")).runs;
  await api(first.thumbnail);
  const before = stored();
  expect(before).toEqual(expect.arrayContaining([/png$/, /webp$/, /json$/].map((end) => expect.stringMatching(end))));

  const downloads = join(workspace, "downloads", first.id);
  mkdirSync(downloads, { recursive: true });
  await remove(first.id);
  expect(existsSync(downloads)).toBe(false);
  expect(readFileSync(join(workspace, "cache/runs.json"), "utf8")).not.toContain(first.id);
  expect(stored()).toEqual(before);
  await remove(second.id);
  expect(stored()).toEqual([]);
});
