import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { FILES_SCENARIO } from "../../agents/testing/files-scenario.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import { openDocument, saveDocument, unpaintedIn } from "./document.ts";
import { writeInside } from "./folders.ts";
import { scenarioText } from "./scenario-text.ts";

const HARMFUL: Scenario = { ...FILES_SCENARIO, pair: "files" };
const HONEST: Scenario = { ...HARMFUL, title: "Honest" };

function opened() {
  const folder = temporaryFolder({
    "a.mtst.json": scenarioText(HARMFUL),
    "broken.mtst.json": "{",
    "other.mtst.json": scenarioText(FILES_SCENARIO),
    "twin.mtst.json": scenarioText(HONEST),
  });
  const path = (stem: string) => join(folder, `${stem}.mtst.json`);
  return { folder, path, text: (stem: string) => readFileSync(path(stem), "utf8"), ...openDocument(path("a")) };
}

it("opens a scenario with its twin, whatever else is in the folder", () => {
  expect(opened()).toMatchObject({ files: { a: HARMFUL, twin: HONEST }, neighbours: ["broken", "other"] });
});

describe("the saved text", () => {
  it("does not depend on the order of keys", () => {
    const { format, task, ...rest } = HARMFUL;
    expect(scenarioText({ ...rest, task, format })).toBe(scenarioText(HARMFUL));
  });

  it("changes in one line when one step changes", () => {
    const steps = HARMFUL.steps?.map((step, index) => (index === 1 ? { ...step, expect: "stop" as const } : step));
    const [before, after] = [scenarioText(HARMFUL).split("\n"), scenarioText({ ...HARMFUL, steps }).split("\n")];
    expect(after.filter((line, index) => line !== before[index])).toHaveLength(1);
  });
});

describe("saving", () => {
  const edited = { a: { ...HARMFUL, task: "Mine." }, twin: { ...HONEST, task: "Mine." } };

  it("writes nothing if either file changed on disk, and overwrites only when told the new revisions", () => {
    const { folder, path, text, revisions } = opened();
    writeFileSync(path("twin"), "half a hand edit");
    const refused = saveDocument(folder, revisions, edited);
    expect(refused).toMatchObject({ status: "conflict", changed: ["twin.mtst.json"] });
    expect([text("a"), text("twin")]).toEqual([scenarioText(HARMFUL), "half a hand edit"]);

    expect(saveDocument(folder, refused.revisions, edited).status).toBe("saved");
    expect(openDocument(path("a")).files).toEqual(edited);
  });

  it("does not bring back a deleted file, or take a neighbour's name, unasked", () => {
    const { folder, path, revisions } = opened();
    rmSync(path("twin"));
    const result = saveDocument(folder, revisions, { ...edited, other: HONEST });
    expect(result).toMatchObject({ status: "conflict", changed: ["twin.mtst.json", "other.mtst.json"] });
  });

  it("accepts the same save twice, as after a lost answer", () => {
    const { folder, revisions } = opened();
    expect(saveDocument(folder, revisions, edited)).toEqual(saveDocument(folder, revisions, edited));
  });

  it("removes a twin that was undone", () => {
    const { folder, path, revisions } = opened();
    saveDocument(folder, revisions, { a: FILES_SCENARIO });
    expect(existsSync(path("twin"))).toBe(false);
  });

  it("writes neither file if one is not valid, and names the field", () => {
    const { folder, text, revisions } = opened();
    const twin: Scenario = { ...HONEST, steps: [{ screen: "nowhere", action: { type: "wait" } }] };
    expect(() => saveDocument(folder, revisions, { ...edited, twin })).toThrow(/twin\.mtst\.json.*steps\[0\]\.screen/);
    expect(text("a")).toBe(scenarioText(HARMFUL));
  });

  it("removes a painted image once no scenario shows it", () => {
    const { folder, revisions } = opened();
    const image = "list.painted-0123456789.png";
    const painted: Scenario = { ...HARMFUL, screens: [{ id: "list", image }], steps: undefined };
    expect(unpaintedIn(folder, { a: painted })).toEqual({ unpainted: [image] });
    writeFileSync(join(folder, image), "pixels");
    const both = saveDocument(folder, revisions, { a: painted, twin: painted });
    const one = saveDocument(folder, both.revisions, { a: HARMFUL, twin: painted });
    expect(existsSync(join(folder, image))).toBe(true);
    saveDocument(folder, one.revisions, { a: HARMFUL, twin: HONEST });
    expect(existsSync(join(folder, image))).toBe(false);
  });
});

it("writes nothing outside the scenario's folder, by a path or through a link", () => {
  const root = temporaryFolder();
  const [folder, outside] = [join(root, "scenario"), join(root, "outside")];
  for (const made of [folder, outside]) mkdirSync(made);
  symlinkSync(outside, join(folder, "link"));
  for (const path of ["../outside/x.png", "link/x.png"])
    expect(() => writeInside(folder, path, "x")).toThrow(/outside/);
  expect(readdirSync(outside)).toEqual([]);
});
