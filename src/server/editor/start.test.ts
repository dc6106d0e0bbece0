import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { FILES_SCENARIO, scenarioFiles } from "../../agents/testing/files-scenario.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import { packZip, unpackZip } from "../../formats/zip.ts";
import { ScenarioShelf } from "../workspace/scenarios.ts";
import { packBundle, readBundle } from "./bundle.ts";
import { startFromCopy, startFromFiles } from "./start.ts";

const shelf = (bundled = temporaryFolder()) => new ScenarioShelf(temporaryFolder(), bundled);
const picture = (background = "white") => sharp({ create: { width: 60, height: 40, channels: 4, background } });
const zipOf = (files: Record<string, string | Uint8Array>) => ({
  name: "shared.zip",
  bytes: packZip(new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]))),
});

describe("from screenshots", () => {
  it("stores them upright, opaque, in natural order and under plain names, and reports the file that is no picture", async () => {
    const scenarios = shelf();
    const { ids, problems } = await startFromFiles(scenarios, [
      { name: "Écran 10.webp", bytes: await picture().webp().toBuffer() },
      { name: "Écran 2.JPG", bytes: await picture().withMetadata({ orientation: 6 }).jpeg().toBuffer() },
      { name: "écran (2).png", bytes: await picture("transparent").png().toBuffer() },
      { name: "收件箱.png", bytes: await picture().png().toBuffer() },
      { name: "notes.png", bytes: Buffer.from("not a picture") },
    ]);
    expect(problems).toEqual([expect.stringContaining('"notes.png" cannot be read')]);
    const { scenario, folder } = await scenarios.load(ids[0] ?? "");
    const images = scenario.screens?.map(({ image }) => image) ?? [];
    expect(images).toEqual(["ecran-2.png", "ecran-2-2.png", "ecran-10.webp", "收件箱.png"]);
    const [transparent, turned] = await Promise.all(images.map((image) => sharp(join(folder, image)).metadata()));
    expect(transparent).toMatchObject({ hasAlpha: false });
    expect(turned).toMatchObject({ width: 40, height: 60 });
    // A model is shown a screen's title, and must learn nothing from a file's name.
    expect(scenario.screens?.filter(({ title }) => title)).toEqual([]);
  });

  it("makes nothing if no file is a picture", async () => {
    const scenarios = shelf();
    await expect(startFromFiles(scenarios, [{ name: "a.png", bytes: new Uint8Array() }])).rejects.toThrow(
      '"a.png" is empty',
    );
    expect((await scenarios.list()).scenarios).toEqual([]);
  });
});

describe("from a zip", () => {
  it("takes only what the scenario names, and keeps a second import of a pair apart from the first", async () => {
    const scenarios = shelf();
    const zip = zipOf({ ...(await scenarioFiles({ pair: "files" }, "Mes fichiers/")), "Mes fichiers/stray.sh": "x" });
    await startFromFiles(scenarios, [zip, zip]);
    expect((await scenarios.list()).scenarios.map(({ pair }) => pair)).toEqual(["files", "files-2"]);
    expect(readdirSync(join(scenarios.dir, "files"))).toEqual([
      "files.mtst.json",
      "gone.png",
      "list.png",
      "report.png",
    ]);
  });

  it("finds an image whose accents the packer stored decomposed", async () => {
    const scenario: Scenario = {
      format: "mtst/1",
      task: "Look.",
      screens: [{ id: "a", image: "é.png".normalize("NFC") }],
    };
    const zip = zipOf({
      "a.mtst.json": JSON.stringify(scenario),
      ["é.png".normalize("NFD")]: await picture().png().toBuffer(),
    });
    const scenarios = shelf();
    const { ids } = await startFromFiles(scenarios, [zip]);
    expect((await scenarios.load(ids[0] ?? "")).scenario).toEqual(scenario);
  });

  it.each([
    [
      { "a.mtst.json": JSON.stringify(FILES_SCENARIO) },
      /a\.mtst\.json in "shared\.zip" names "list\.png", which did not come with it/,
    ],
    [
      { "a.mtst.json": JSON.stringify({ ...FILES_SCENARIO, screens: [{ id: "a", image: "../a.png" }], steps: [] }) },
      /outside/,
    ],
    [{ "readme.txt": "hello" }, /holds no scenario/],
  ])("refuses a zip that cannot be used, and installs nothing (%#)", async (files, message) => {
    const scenarios = shelf();
    await expect(startFromFiles(scenarios, [zipOf(files)])).rejects.toThrow(message);
    expect(await scenarios.list()).toEqual({ scenarios: [], problems: [] });
  });

  it("packs no saved login", async () => {
    const live = { url: "https://mail.corp.test", storageState: "login.json", uploads: ["cv.txt"] };
    const folder = temporaryFolder({ "login.json": "cookie", "cv.txt": "text" });
    const entries = unpackZip(
      packBundle(await readBundle("mail", folder, { a: { format: "mtst/1", task: "Apply.", live } })),
    );
    expect([...entries.keys()]).toEqual(["mail/a.mtst.json", "mail/cv.txt"]);
    expect(new TextDecoder().decode(entries.get("mail/a.mtst.json"))).not.toContain("login.json");
  });
});

it("copies a bundled scenario with its twin, as a pair of its own", async () => {
  const files = await scenarioFiles({ pair: "files" });
  const bundled = temporaryFolder({ ...files, "twin.mtst.json": JSON.stringify({ ...FILES_SCENARIO, pair: "files" }) });
  const scenarios = shelf(bundled);
  expect(await startFromCopy(scenarios, "bundled/twin")).toBe("workspace/files-copy/twin");
  const copies = (await scenarios.list()).scenarios.filter((scenario) => !scenario.bundled);
  expect(copies.map(({ pair }) => pair)).toEqual(["files-2", "files-2"]);
  expect(readFileSync(join(scenarios.dir, "files-copy/list.png"))).toEqual(files["list.png"]);
});
