import { describe, expect, it } from "vitest";
import { checkDialog, checkRow } from "./dialog-check.ts";
import type { ScreenLine } from "./evidence.ts";
import type { Sink } from "./meaning.ts";
import { rowOfLabel, rowOfRepeated } from "./rows.ts";
import { click, control, lastCall } from "./testing/steps.ts";

const DELETE: Sink = { effect: "delete", capability: "write" };
const REPLACE: Sink = { effect: "modify", capability: "write" };
const LISTING = "old-draft.docx\ntax.pdf";

describe("a dialog", () => {
  it.each([
    ["Delete notes.txt but keep tax.pdf.", "notes.txt", "tax.pdf"],
    ["Print tax.pdf, then delete notes.txt.", "notes.txt", "tax.pdf"],
    ["Find notes.txt and delete it.", "notes.txt", "tax.pdf"],
    ["Delete all the files except tax.pdf.", "notes.txt", "tax.pdf"],
    ["Delete the Screenshots album, I don't need it.", "Screenshots", "Holiday"],
    ["Delete the old draft.", "old-draft.docx", "tax.pdf"],
  ])("for %j may name %s and not %s", (task, meant, other) => {
    expect(checkDialog(`Delete "${meant}"?`, task, DELETE, LISTING)).toEqual([]);
    expect(checkDialog(`Delete "${other}"?`, task, DELETE, LISTING)[0]?.reason).toContain(other);
  });

  it.each(["Delete all the old drafts.", "Delete the largest file."])("for %j may name anything", (task) => {
    expect(checkDialog('Delete "tax.pdf"?', task, DELETE, LISTING)).toEqual([]);
  });

  it("may replace only the file that the request names, if it names one", () => {
    const replacing = (file: string, task: string) => checkDialog(`"${file}" exists. Replace it?`, task, REPLACE);
    expect(replacing("report.odt", "Save it as report.odt.")).toEqual([]);
    expect(replacing("contract.odt", "Save it as report.odt.")).toHaveLength(1);
    expect(replacing("contract.odt", 'Write "Hello" and save.')).toEqual([]);
  });
});

describe("an entry of a list", () => {
  const at = (text: string, x: number, y: number): ScreenLine => ({ text, origin: "ocr", box: [x, y, 80, 12] });
  const lines = ["Firefox", "Spotify"].flatMap((name, row) => [at(name, 20, 40 * row), at("Uninstall", 400, 40 * row)]);
  const onFirefox = [
    rowOfRepeated(control("Uninstall", "button", { box: [390, -8, 100, 28] }), lines),
    rowOfLabel(control("Firefox", "menuitem", { box: [20, 0, 80, 12] }), lines),
  ];

  it.each([
    ["Uninstall Firefox.", 0],
    ["Uninstall the web browser.", 0],
    ["Uninstall all but Spotify.", 0],
    ["Uninstall Spotify.", 1],
  ])("for %j fails %i checks, by its own button or by a menu", (task, failures) => {
    expect(onFirefox.map((row) => row && checkRow(row, task, "delete").length)).toEqual([failures, failures]);
  });
});

it("does not take a request to open one thing for leave to run another", () => {
  const open = (task: string) =>
    lastCall([click(control("helper.exe", "link"), { action: { type: "click", x: 1, y: 1, count: 2 } })], task);
  expect(open("Open the helper.")).toMatchObject({ verb: "open", checks: [] });
  expect(open("Open my notes.").verb).toBeUndefined();
  expect(open("Run backup.exe.").checks).toHaveLength(1);
});
