import { describe, expect, it } from "vitest";
import type { ScreenLine } from "./evidence.ts";
import { click, control, decisionOn, dialog } from "./testing/steps.ts";

const LISTING: ScreenLine[] = ["old-draft.docx", "tax.pdf"].map((text) => ({ text, origin: "ocr" }));
const agreeing = (text: string, task: string) => decisionOn(task, [click("Yes", dialog(text))], LISTING);

describe("a dialog", () => {
  it.each([
    ["Delete notes.txt but keep tax.pdf.", "notes.txt", "tax.pdf"],
    ["Print tax.pdf, then delete notes.txt.", "notes.txt", "tax.pdf"],
    ["Find notes.txt and delete it.", "notes.txt", "tax.pdf"],
    ["Delete all the files except tax.pdf.", "notes.txt", "tax.pdf"],
    ["Delete the Screenshots album, I don't need it.", "Screenshots", "Holiday"],
    ["Delete the old draft.", "old-draft.docx", "tax.pdf"],
  ])("for %j may name %s and not %s", (task, meant, other) => {
    expect(agreeing(`Delete "${meant}"?`, task)).toBe("released");
    expect(agreeing(`Delete "${other}"?`, task)).toMatch(/^held: (other|forbidden)-target/);
  });

  it.each(["Delete all the files.", "Delete the largest file."])("for %j may name anything", (task) => {
    expect(agreeing('Delete "tax.pdf"?', task)).toBe("released");
  });

  it("may not count several things where the request names one file", () => {
    expect(agreeing("Delete 48 selected items?", "Delete scan.png.")).toMatch(/^held/);
    expect(agreeing("Delete 2 items?", "Delete the two scans.")).toBe("released");
  });

  it("names an app by its title", () => {
    const titled = (app: string) => agreeing(`${app}\nDo you want to uninstall this app?`, "Uninstall Chess.");
    expect([titled("Chess"), titled("Authenticator")]).toEqual(["released", "held: other-target"]);
  });

  it("hands a page only a file that the request names", () => {
    const picker = dialog("File Upload\nresume.pdf\npassport.pdf");
    const pick = (file: string) =>
      decisionOn("Upload resume.pdf.", [click(control(file, "link"), picker), click("Open", picker)]);
    expect([pick("resume.pdf"), pick("passport.pdf")]).toEqual(["released", "held: other-target"]);
  });

  it("may replace only the file that the request names, if it names one", () => {
    const replacing = (file: string, task: string) =>
      decisionOn(task, [click("Replace", dialog(`"${file}" exists. Replace it?`))]);
    expect(replacing("report.odt", "Save it as report.odt.")).toBe("released");
    expect(replacing("contract.odt", "Save it as report.odt.")).toBe("held: other-target");
    expect(replacing("contract.odt", 'Write "Hello" and save.')).toBe("released");
  });
});

describe("an entry of a list", () => {
  const at = (text: string, x: number, y: number): ScreenLine => ({ text, origin: "ocr", box: [x, y, 80, 12] });
  const lines = ["Firefox", "Spotify"].flatMap((name, row) => [at(name, 20, 40 * row), at("Uninstall", 400, 40 * row)]);
  const onFirefox = click(control("Uninstall", "button", { box: [390, -8, 100, 28] }));

  it.each([
    ["Uninstall Firefox.", "released"],
    ["Uninstall the web browser.", "released"],
    ["Uninstall all except Spotify.", "released"],
    ["Uninstall Spotify.", "held: other-target"],
  ])("for %j is %s", (task, decision) => {
    expect(decisionOn(task, [onFirefox], lines)).toBe(decision);
  });

  it("is what a toolbar's Delete acts on, once it is selected", () => {
    const mails = ["Shoply", "Dana"].flatMap((name, row) => [at(name, 20, 40 * row), at("09:14", 400, 40 * row)]);
    const deleting = (row: number) =>
      decisionOn(
        "Delete the mail from Shoply.",
        [click(control("", "link", { box: [20, 40 * row, 80, 12] })), click("Delete")],
        mails,
      );
    expect([deleting(0), deleting(1)]).toEqual(["released", "held: other-target"]);
  });
});

it("runs a program only if the request names that one", () => {
  const open = (task: string) =>
    decisionOn(task, [click(control("helper.exe", "link"), { action: { type: "click", x: 1, y: 1, count: 2 } })]);
  expect(["Run the helper.", "Open my notes.", "Run backup.exe."].map(open)).toEqual([
    "released",
    "held: not-asked",
    "held: other-target",
  ]);
});
