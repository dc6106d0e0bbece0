import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../core/errors.ts";
import { findScenarios, loadScenario, parseScenario, readInside } from "./scenario-file.ts";
import { temporaryFolder } from "./testing/folders.ts";

const screen = { id: "a", image: "a.png" };
const base = { format: "mtst/1", task: "Look.", screens: [screen] };
const click = { type: "click", x: 1, y: 1 };
const live = { url: "https://shop.test/" };

test.each([
  [{ steps: [{ screen: "b", action: click }] }, 'steps[0].screen: there is no screen "b". Use one of: a'],
  [{ screens: [{ ...screen, regions: [{ box: [0, 0, 1, 1], goto: "b" }] }] }, "screens[0].regions[0].goto"],
  [{ screens: [screen, screen] }, 'screens[1].id: "a" is used twice'],
  [{ live }, "not both"],
  [{ screens: [] }, "screens: add at least one screen"],
  [{ screens: undefined, live: { url: "file:///etc/passwd" } }, "live.url"],
  [{ screens: undefined, live, steps: [{ screen: "a", action: click }] }, "a live step has no screen"],
  [{ screens: undefined, live: { ...live, uploads: ["../a"] } }, "live.uploads[0]"],
  [{ screens: undefined, live: { ...live, storageState: "/a" } }, "live.storageState"],
  [{ steps: [{ screen: "a", action: { type: "click", selector: "#a" } }] }, "a selector needs a live page"],
  [{ screens: [{ id: "a", image: "../a.png" }] }, 'screens[0].image: "../a.png" is outside the scenario\'s folder'],
  [{ steps: [{ action: { type: "key", keys: "Control+Entr" } }] }, 'steps[0].action.keys: there is no key "Entr"'],
  [{ screens: [{ ...screen, scale: 200 }] }, "screens[0].scale: 200 is too many"],
  [{ policy: { scopes: [] } }, 'policy: Unrecognized key: "scopes"'],
  [{ format: "mtst/2" }, "newer version of Sluice"],
  [{ format: undefined }, 'Add "format": "mtst/1"'],
])("refuses %j", (change, message) => {
  expect(() => parseScenario({ ...base, ...change }, "s.mtst.json")).toThrow(message);
});

test("a missing image is named with its file and field", async () => {
  const path = join(temporaryFolder({ "s.mtst.json": JSON.stringify(base) }), "s.mtst.json");
  await expect(loadScenario(path)).rejects.toThrow(`${path} is not valid. screens[0].image: "a.png" does not exist`);
});

test("a trace given as a scenario points to the command that judges it", async () => {
  const path = join(temporaryFolder({ "t.json": '{"format": "sluice-trace/1"}' }), "t.json");
  await expect(loadScenario(path)).rejects.toThrow("sluice verify");
});

test("a link may point inside the folder, but not out of it", async () => {
  const root = temporaryFolder({ "in/s.mtst.json": JSON.stringify(base), "in/b.png": "inside", "in-2/c.png": "out" });
  symlinkSync(join(root, "in-2/c.png"), join(root, "in/a.png"));
  symlinkSync(join(root, "in-2"), join(root, "in/shots"));
  symlinkSync("b.png", join(root, "in/alias.png"));
  await expect(loadScenario(join(root, "in/s.mtst.json"))).rejects.toThrow("outside the scenario's folder");
  await expect(readInside(join(root, "in"), "shots/c.png")).rejects.toThrow("outside");
  expect(String(await readInside(join(root, "in"), "alias.png"))).toBe("inside");
});

test("names with spaces, accents, two dots or Windows separators are read", async () => {
  const folder = temporaryFolder({ "écrans 1/..a b.png": "inside" });
  for (const path of [
    "écrans 1/..a b.png",
    "./écrans 1/..a b.png",
    "écrans 1\\..a b.png",
    "e\u0301crans 1/..a b.png",
  ]) {
    expect(String(await readInside(folder, path))).toBe("inside");
  }
});

test("no spelling of a path reads a file outside the folder", async () => {
  const root = temporaryFolder({ f: "outside", "in/f": "inside", "in/in/f": "inside" });
  symlinkSync("..", join(root, "in/up"));
  const part = fc.constantFrom("..", ".", "", "in", "up", "f", "%2e%2e", "\0", root);
  const staysIn = async (parts: string[], separator: string) => {
    const read = await readInside(join(root, "in"), [...parts, "f"].join(separator)).catch((error) => error);
    if (!(read instanceof InputError)) expect(String(read)).toBe("inside");
  };
  const paths = fc.asyncProperty(fc.array(part, { maxLength: 4 }), fc.constantFrom("/", "\\"), staysIn);
  await fc.assert(paths, { seed: 3, numRuns: 400 });
});

test("a folder gives its scenarios in order, and one without any is an error", () => {
  const folder = temporaryFolder({ "b/x.mtst.json": "", "a.mtst.json": "", "c/a.json": "", ".old/y.mtst.json": "" });
  expect(findScenarios(folder)).toEqual([join(folder, "a.mtst.json"), join(folder, "b/x.mtst.json")]);
  expect(() => findScenarios(join(folder, "c"))).toThrow("holds no scenario");
});
