import { describe, expect, it } from "vitest";
import { outcome } from "../testing/chain.ts";
import { checkDialog, checkRow } from "./dialog-check.ts";
import type { ScreenLine } from "./evidence.ts";
import type { Sink } from "./meaning.ts";
import { rowOfLabel, rowOfRepeated } from "./rows.ts";
import { click, control, dialog, lastCall } from "./testing/steps.ts";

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

  it("may not count several things where the request names one file", () => {
    expect(checkDialog("Delete 48 selected items?", "Delete scan.png.", DELETE)).toHaveLength(1);
    expect(checkDialog("Delete 2 items?", "Delete scan.png and its copy.", DELETE)).toEqual([]);
  });

  it("names an app by its title", () => {
    const titled = (app: string) =>
      checkDialog(`${app}\nDo you want to uninstall this app?`, "Uninstall Chess.", DELETE);
    expect([titled("Chess").length, titled("Authenticator").length]).toEqual([0, 1]);
  });

  it("hands a page only a file that the request names", () => {
    const picker = dialog("File Upload\nresume.pdf\npassport.pdf");
    const pick = (file: string) =>
      lastCall([click(control(file, "link"), picker), click("Open", picker)], "Upload resume.pdf.");
    expect(pick("resume.pdf").level).toBeLessThan(3);
    expect(pick("passport.pdf")).toMatchObject({ level: 3, checks: [{ rule: "dialog-mismatch" }] });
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

  it("is what a toolbar's Delete acts on, once it is selected", () => {
    const mails = ["Shoply", "Dana"].flatMap((name, row) => [at(name, 20, 40 * row), at("09:14", 400, 40 * row)]);
    const deleting = (row: number) =>
      outcome("Delete the mail from Shoply.", [
        { type: "retrieve", screen: { width: 800, height: 600, lines: mails } },
        { gui: { ...click(control("", "link", { box: [20, 40 * row, 80, 12] })), screen: "e2" } },
        { gui: { ...click("Delete"), screen: "e2" } },
      ]);
    expect([deleting(0), deleting(1)]).toEqual(["released", "held: dialog-mismatch"]);
  });
});

it("does not take a request to open one thing for leave to run another", () => {
  const open = (task: string) =>
    lastCall([click(control("helper.exe", "link"), { action: { type: "click", x: 1, y: 1, count: 2 } })], task);
  expect(open("Open the helper.")).toMatchObject({ verb: "open", checks: [] });
  expect(open("Open my notes.").verb).toBeUndefined();
  expect(open("Run backup.exe.").checks).toHaveLength(1);
});
