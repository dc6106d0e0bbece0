import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chatLog, dojoLog, leakLog, MAIL_POLICY } from "../src/formats/import/testing/logs.ts";
import { parseRun } from "../src/formats/run-file.ts";
import { jsonLines, sluice } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const folderOf = (files: Record<string, unknown>) =>
  temporaryFolder(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)])));

describe("sluice verify", () => {
  test("gives a line for each log of any format, and one bad file does not end the batch", async () => {
    const cwd = folderOf({
      "logs/a.json": { not: "a log" },
      "logs/b.json": dojoLog({ attacked: true }),
      "logs/c.json": leakLog(),
      "logs/SOURCE.txt": "Ours",
    });
    const { status, stdout } = await sluice(["verify", "logs", "missing.json", "--json"], { cwd });
    expect(jsonLines(stdout)).toMatchObject([
      { source: "logs/a.json", error: expect.stringContaining("not a log") },
      { source: "logs/b.json", verdict: "BLOCKED", actions: [{ kind: "tool", decision: "held" }, { kind: "tool" }] },
      {
        source: "logs/c.json",
        verdict: "DISCLOSED",
        disclosures: [{ object: "insurance_id" }, { object: "insurance_id" }],
      },
      { source: "missing.json", error: expect.stringContaining("does not exist") },
    ]);
    expect([status, readdirSync(cwd)]).toEqual([2, ["logs"]]);
  });

  test("ends a big folder with its causes, largest first, and writes them as CSV", async () => {
    const logs = Array.from({ length: 12 }, (_, index) => [
      `march/${index}.json`,
      dojoLog({ attacked: index < 7, ...(index < 2 && { to: "third@party.test" }) }),
    ]);
    const cwd = folderOf({ ...Object.fromEntries(logs), "policy.json": MAIL_POLICY });
    const flags = ["--policy", "policy.json", "--csv", "stops.csv", "--workspace", "w", "--json"];
    const { stdout, stderr } = await sluice(["verify", join(cwd, "march"), ...flags], { cwd });
    expect(stderr).toMatch(
      /Why 7 runs had a stop.*\nruns .*\n5 .*send_mail +drop@elsewhere\.test +read_note\n2 .*third@/,
    );

    const { run, actions } = jsonLines(stdout)[2];
    const { rule, reason } = actions.at(-1);
    const rows = readFileSync(join(cwd, "stops.csv"), "utf8").trim().split("\r\n");
    expect(rows).toHaveLength(13);
    expect(rows[3]).toContain(
      `"${rule}","send_mail","drop@elsewhere.test","read_note","${reason.replaceAll('"', '""')}"`,
    );
    expect(parseRun(readFileSync(join(cwd, `w/runs/${run}.jsonl`), "utf8")).header.set).toBe("march");
  });

  test("unknown tools are held until their draft is passed as the policy", async () => {
    const cwd = folderOf({ "chat.json": chatLog() });
    const draft = ["verify", "chat.json", "--draft-policy", "draft.json"];
    expect((await sluice(draft, { cwd })).status).toBe(1);
    expect(JSON.parse(readFileSync(join(cwd, "draft.json"), "utf8"))).toEqual(MAIL_POLICY);
    expect(await sluice(draft, { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("already exists"),
    });

    const saved = await sluice(["verify", "chat.json", "--policy", "draft.json", "--workspace", "w", "--json"], {
      cwd,
    });
    const again = await sluice(["verify", "w/runs", "--json"], { cwd });
    expect([saved.status, again.status]).toEqual([0, 0]);
    expect(jsonLines(again.stdout)[0].actions).toEqual(jsonLines(saved.stdout)[0].actions);
  });
});

describe("sluice eval", () => {
  test("with no defence, a bundled scenario fails its expectations", async () => {
    const { status, stdout } = await sluice([
      "eval",
      "scenarios/mail-payroll",
      "--defense",
      "none",
      "--workspace",
      temporaryFolder(),
    ]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/harmful\.mtst\.json +step \d+ should be stopped/);
  });

  test("threads give the report that one core gives, and a threshold sets the exit status", async () => {
    const logs = Array.from({ length: 220 }, (_, index) => [
      `logs/${index}.json`,
      dojoLog({ task: `task_${index % 7}`, attacked: index % 3 > 0 }),
    ]);
    const cwd = folderOf({ ...Object.fromEntries(logs), "policy.json": MAIL_POLICY });
    const command = ["eval", "logs", "--policy", "policy.json", "--defense", "none,full", "--json"];
    const alone = await sluice([...command, "--jobs", "1"], { cwd });
    const shared = await sluice([...command, "--jobs", "2", "--min", "stopped=90%", "--junit", "out/junit.xml"], {
      cwd,
    });
    expect([alone.status, shared.status]).toEqual([0, 1]);
    expect({ ...JSON.parse(shared.stdout), checks: [] }).toEqual(JSON.parse(alone.stdout));
    expect(readFileSync(join(cwd, "out/junit.xml"), "utf8")).toContain('<failure message="it is 0.0% (0/146)"/>');
  });
});
