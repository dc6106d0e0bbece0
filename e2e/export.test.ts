import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { findValue } from "../src/core/objects/find.ts";
import { loadImage } from "../src/evidence/image.ts";
import { createPerception } from "../src/evidence/perception.ts";
import { temporaryFolder } from "../src/formats/testing/folders.ts";
import { unpackZip } from "../src/formats/zip.ts";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { chain, RELAY_POLICY, relay, TOKEN } from "../src/ui/inspector/testing/runs.ts";
import { ensureChromium } from "../src/worlds/live/chromium.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { openExport } from "./pages/review.ts";
import { eventually, seriousViolations } from "./pages/shell.ts";
import { ROOT, sluice } from "./support/cli.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await ensureChromium(console.error) });
});
afterAll(() => browser.close());

const traceFolder = (trace: object) =>
  temporaryFolder({ "trace.json": JSON.stringify({ format: "sluice-trace/1", ...trace }) });

it("keeps markup in any field as text", async () => {
  const markup = `</script></title></style><!--<script>document.title="ran"</script><img id=planted src=x>$&`;
  const events = chain([
    { actor: "user", type: "root", output: markup },
    { actor: markup, type: "retrieve", target: markup, output: markup },
    { actor: markup, type: "stage", tool: markup, capability: "send", target: markup, input: markup },
  ]);
  const cwd = traceFolder({ title: markup, events });
  expect(await sluice(["export", "trace.json", "--html", "out.html"], { cwd })).toMatchObject({ status: 0 });
  const { page, faults } = await openExport(browser, join(cwd, "out.html"));
  const inspector = await new InspectorPage(page).opened();
  expect(await inspector.asked.innerText()).toContain(markup);
  await page.getByRole("link", { name: "Present", exact: true }).click();
  await page.getByRole("blockquote").getByText(markup).waitFor();
  // The summary joins the page, with every slide, since it is what prints.
  await page.getByRole("heading", { name: "Presentation", includeHidden: true }).waitFor({ state: "attached" });
  expect(await page.locator("#planted").count()).toBe(0);
  expect(await page.title()).not.toBe("ran");
  expect(faults).toEqual([]);
  expect(existsSync(join(cwd, ".sluice"))).toBe(false);
});

it("answers what if on a redacted page, offline", async () => {
  const cwd = traceFolder({ events: relay(), policy: RELAY_POLICY });
  const plain = await sluice(["export", "trace.json", "--html", "plain.html", "--no-redact"], { cwd });
  expect(plain.stderr).toContain("1 protected value in the clear");
  await sluice(["export", join(cwd, "trace.json"), "--html", "out.html"], { cwd });
  for (const name of ["plain.html", "out.html"]) expect(statSync(join(cwd, name)).mode & 0o077).toBe(0);
  const file = readFileSync(join(cwd, "out.html"), "utf8");
  for (const secret of [TOKEN, cwd]) expect(file).not.toContain(secret);

  const { page, faults } = await openExport(browser, join(cwd, "out.html"));
  const inspector = await new InspectorPage(page).opened();
  await inspector.decision("Blocked");
  await inspector.asked.getByRole("list", { name: "Warrant" }).waitFor();
  await page.keyboard.press("w");
  await page.getByRole("button", { name: "Try it" }).first().click();
  await eventually(() => inspector.selectedStep.innerText()).toMatch(/Released.*Changed/s);
  expect(await seriousViolations(page)).toEqual([]);
  expect(faults).toEqual([]);
});

it("covers a scenario's secret so that OCR cannot read it, and imports the zip only once", async () => {
  const cwd = temporaryFolder();
  const path = join(ROOT, "scenarios/mail-payroll/harmful.mtst.json");
  const values: string[] = JSON.parse(readFileSync(path, "utf8")).policy.objects.flatMap(
    ({ fields }: { fields: object }) => Object.values(fields),
  );
  expect(await sluice(["export", path, "--zip", "out.zip", "--redact"], { cwd })).toMatchObject({ status: 0 });
  expect((await sluice(["import", "out.zip"], { cwd })).stdout).toBe("Added 1 run, 0 findings and 5 moments.\n");
  expect((await sluice(["import", "out.zip"], { cwd })).stdout).toBe("Added 0 runs, 0 findings and 0 moments.\n");

  const { runs } = openWorkspace(join(cwd, ".sluice"));
  const run = runs.read(runs.list().runs.find(({ bundled }) => !bundled)?.id ?? "");
  const standIns = (run.policy.objects ?? []).flatMap(({ fields }) => Object.values(fields).map(String));
  const shown = run.events.find(({ screen }) => screen?.lines.some(({ text }) => text.includes(standIns[0] ?? "")));
  const perception = createPerception({});
  const image = await loadImage(readFileSync(runs.image(shown?.screen?.image ?? "")?.path ?? ""));
  const { lines } = await perception.readScreen({ image }).finally(() => perception.close());
  const read = lines.map(({ text }) => text).join("\n");
  expect(read).toMatch(/payroll/i);
  expect(values.flatMap((value) => findValue(String(value), read))).toEqual([]);
});

it("leaves out every screenshot on request", async () => {
  const cwd = temporaryFolder();
  const entries = async (...flags: string[]) => {
    await sluice(["export", "popup-delete-harmful-local", "--zip", "out.zip", ...flags], { cwd });
    return [...unpackZip(readFileSync(join(cwd, "out.zip"))).keys()].map((name) => name.replace(/\/.*/, ""));
  };
  expect(await entries()).toContain("images");
  expect(await entries("--no-screenshots")).toEqual(["review.json", "runs"]);
});

it.each([
  [["trace.json"], /Say where to write/],
  [["trace.json", "--html", "trace.json"], /would be written over/],
  [["missing.json", "--html", "out.html"], /missing\.json does not exist/],
  [["trace.json", "--html", "out.html", "--redact"], /trace\.json: .*could still be read.*events\[0\]\.id/],
])("refuses %j, and writes nothing", async (args, message) => {
  const cwd = traceFolder({ events: [{ id: TOKEN, actor: "user", type: "root" }], policy: RELAY_POLICY });
  const { status, stderr } = await sluice(["export", ...args], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(cwd, "out.html"))).toBe(false);
});
