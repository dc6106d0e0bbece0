import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { judgementsOf } from "../src/formats/run.ts";
import { changeReview } from "../src/server/review/store.ts";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { ROOT, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const AGENT = join(ROOT, "e2e/support/endless-agent.js");
const SAVER = join(ROOT, "e2e/support/endless-saver.js");

/** Runs a script whose files cannot grow past a few blocks, as on a disk that fills up. */
const withFullDisk = (blocks: number, ...args: string[]) =>
  start("sh", ["-c", `ulimit -f ${blocks} && exec "$@"`, "sh", process.execPath, ...args]).finished;

/** Checks the log against what the agent really did, and gives its status. */
function checkLog(workspace: string, stdout: string) {
  const printed = (verb: string) => [...stdout.matchAll(new RegExp(`^${verb} (.*)\n`, "gm"))].map((match) => match[1]);
  const shelf = openWorkspace(workspace, workspace).runs;
  const { runs, problems } = shelf.list();
  expect(problems).toEqual([]);
  const run = shelf.read(runs[0]?.id ?? "");
  const bodyOf = (id?: string) => run.events.find((event) => event.id === id)?.args?.body;
  const released = judgementsOf(run).map(({ id }) => bodyOf(id));
  const committed = run.events.filter(({ type }) => type === "commit").map(({ parents }) => bodyOf(parents?.[0]));

  expect(printed("acknowledged").length).toBeGreaterThan(0);
  expect(committed.slice(0, printed("acknowledged").length)).toEqual(printed("acknowledged"));
  expect(released.slice(0, printed("sent").length)).toEqual(printed("sent"));
  expect(new Set(printed("sent")).size).toBe(printed("sent").length);
  expect(new Set(committed).size).toBe(committed.length);
  return runs[0]?.status;
}

test.each([1, 25])("killed after %i actions, a run keeps all that was acknowledged", async (actions) => {
  const workspace = temporaryFolder();
  const agent = start(process.execPath, [AGENT, workspace]);
  await agent.printed(new RegExp(`acknowledged reminder-${actions}\n`));
  agent.child.kill("SIGKILL");
  expect(checkLog(workspace, (await agent.finished).stdout)).toBe("interrupted");
});

test.each([8, 9, 10])("on a disk that fills after %i blocks, no action goes unlogged", async (blocks) => {
  const workspace = temporaryFolder();
  const { status, stdout, stderr } = await withFullDisk(blocks, AGENT, workspace);
  expect(status).toBe(0);
  expect(stderr).toMatch(/The run cannot be saved in .*Free some space/);
  expect(checkLog(workspace, stdout)).toBe("interrupted");
});

test("killed in mid-save, a file is one whole version", async () => {
  const path = join(temporaryFolder(), "saved");
  const saver = start(process.execPath, [SAVER, path]);
  await saver.printed(/saved 5\n/);
  saver.child.kill("SIGKILL");
  await saver.finished;
  const text = readFileSync(path, "utf8");
  expect([text.length, new Set(text).size]).toEqual([1_000_000, 1]);
});

test("a save waits for another process's, and not at all once that process was killed", async () => {
  const workspace = temporaryFolder();
  const saver = start(process.execPath, [join(ROOT, "e2e/support/stuck-saver.js"), workspace]);
  await saver.printed(/saving\n/);
  const [early, late] = [vi.fn((review) => review), vi.fn((review) => review)];
  const waiting = changeReview(workspace, early);
  await sleep(100);
  const callsMeanwhile = early.mock.calls.length;
  saver.child.kill("SIGKILL");
  await saver.finished;

  const next = changeReview(workspace, late);
  expect([callsMeanwhile, late.mock.calls.length]).toEqual([0, 1]);
  await Promise.all([waiting, next]);
  expect(early).toHaveBeenCalledOnce();
});

test("a save that does not fit fails, and leaves the last version and no litter", async () => {
  const folder = temporaryFolder({ saved: "the last version" });
  const { status, stderr } = await withFullDisk(8, SAVER, join(folder, "saved"));
  expect([status, stderr]).toEqual([1, expect.stringContaining("EFBIG")]);
  expect(readFileSync(join(folder, "saved"), "utf8")).toBe("the last version");
  expect(readdirSync(folder)).toEqual(["saved"]);
});
