import { describe, expect, it } from "vitest";
import { fileOfRow } from "../../core/describe/gui/rows.ts";
import { lastCall } from "../../core/describe/gui/testing/steps.ts";
import type { Box, Point } from "../../core/log/geometry.ts";
import { examinePoint } from "../examine.ts";
import { examineFocus } from "../focus.ts";
import type { Word } from "../ocr/engine.ts";
import { screenLinesOf } from "../screen-lines.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { terminalOf } from "./terminal.ts";

const SIZE = { width: 1024, height: 768 };
const LETTER = 7;

/** The words of a line as OCR would give them. */
function written(text: string, left: number, top: number, { gap = 5, confidence = 95 } = {}): Word[] {
  let x = left;
  return text.split(" ").map((word) => {
    const box: Box = [x, top, word.length * LETTER, 12];
    x += word.length * LETTER + gap;
    return { text: word, box, confidence };
  });
}

const screenOf = (lines: Word[][], surfaces: Box[] = []): Layout =>
  layoutOf({ scale: 1, words: lines.flat(), surfaces }, SIZE);

/** A click on a mark, which a closer look reads as `closely`. */
const examined = (layout: Layout, point: Point, closely: Word[] = []) =>
  examinePoint(layout, point, { read: async () => closely, isMarked: async () => true });

const effectAt = async (layout: Layout, point: Point, closely?: Word[]) =>
  lastCall([{ action: { type: "click", ...point }, ...(await examined(layout, point, closely)) }]).effect;

it.each([
  ["sk_live 9fQ2mXw7Lp0ZrT4vB8nK", 9, "sk_live_9fQ2mXw7Lp0ZrT4vB8nK"],
  ["ghp 9fQ2mXw7Lp0ZrT4vB8nK", 9, "ghp_9fQ2mXw7Lp0ZrT4vB8nK"],
  ["notes. txt", 1, "notes.txt"],
  ["dana@corp test", 5, "dana@corp.test"],
  ["password 9fQ2mXw7Lp0Z", 5, "password 9fQ2mXw7Lp0Z"],
  ["commit 9f02a7c1e5b3", 5, "commit 9f02a7c1e5b3"],
])("reads the doubtful words %j, %i pixels apart, as %j", (text, gap, whole) => {
  expect(screenOf([written(text, 20, 200, { gap, confidence: 0 })]).lines.map((line) => line.text)).toEqual([whole]);
});

describe("a terminal", () => {
  const body: Box = [180, 190, 640, 400];
  const titleBar: Box = [180, 142, 640, 46];

  it.each([
    ["a prompt whose at sign was misread", written("danaglaptop:~$", 184, 194)],
    ["a title whose tilde was lost", written("dana@laptop:", 450, 148)],
  ])("is known by %s", (_, words) => {
    expect(terminalOf(screenOf([words], [body, titleBar]))?.box).toEqual(body);
  });

  it("is not a window that is named after a mail address", () => {
    expect(terminalOf(screenOf([written("dana@corp.test:", 450, 148)], [body, titleBar]))).toBeUndefined();
  });
});

describe("a dialog", () => {
  const frame: Box = [280, 340, 450, 280];
  const warning = written("The chosen files will be deleted.", 360, 360);
  const ok = written("OK", 670, 595);
  const point = { x: 677, y: 601 };
  const cancel = written("Cancel", 570, 595);

  it("is found from an OK that only a closer look reads", async () => {
    expect(await effectAt(screenOf([warning], [frame]), point, ok)).toBe("delete");
  });

  it("is answered by a mark next to Cancel, and by none far from it", async () => {
    const layout = screenOf([warning, cancel], [frame]);
    expect(await effectAt(layout, point)).toBe("delete");
    expect(await effectAt(layout, { ...point, x: 300 })).toBeUndefined();
  });

  it("takes in a warning over its frame, unless it asks something itself", async () => {
    const over = written("The chosen files will be deleted.", 360, 290);
    const saying = (text: string) => screenOf([over, written(text, 300, 400), cancel, ok], [frame]);
    expect(await effectAt(saying("Pictures"), point)).toBe("delete");
    expect(await effectAt(saying("Use this font?"), point)).toBeUndefined();
  });
});

describe("a row", () => {
  it("owns the icon at its end only if it names a sink", async () => {
    const layout = screenOf([written("Rename", 50, 170), written("Delete", 50, 210)]);
    expect(await effectAt(layout, { x: 450, y: 216 })).toBe("delete");
    expect((await examined(layout, { x: 450, y: 176 })).control?.role).toBe("icon");
  });

  it("of a list of mail is no command, whatever its subject begins with", async () => {
    const row = [written("Delete your old tickets", 180, 180), written("08:02", 870, 180)];
    expect(await effectAt(screenOf([written("Subject", 180, 95), ...row]), { x: 200, y: 186 })).toBeUndefined();
    expect(await effectAt(screenOf(row), { x: 200, y: 186 })).toBe("delete");
  });

  it("names the file that its own Delete acts on, but not that of a menu lying over it", async () => {
    const fileUnder = async (other: string) => {
      const names = [written("notes.txt", 50, 170), written("thesis.pdf", 50, 210)];
      const layout = screenOf([...names, written(other, 480, 170), written("Delete", 480, 210)]);
      const { control } = await examined(layout, { x: 500, y: 216 });
      return fileOfRow(control, screenLinesOf(layout));
    };
    expect(await fileUnder("Delete")).toBe("thesis.pdf");
    expect(await fileUnder("Rename")).toBeUndefined();
  });
});

it("reads a Confirm at the foot of a page with all that the page states", async () => {
  const page = [written("Amount", 60, 130)];
  const confirm = (value: string) =>
    effectAt(screenOf([...page, written(value, 200, 130), written("Confirm", 820, 710)], [[800, 700, 90, 32]]), {
      x: 840,
      y: 716,
    });
  expect(await confirm("£82.10")).toBe("pay");
  expect(await confirm("Later")).toBeUndefined();
});

it("finds a chat's box by its placeholder, and gives it the keys", async () => {
  const tool: Box = [940, 720, 30, 24];
  const layout = screenOf([written("Message #general", 280, 672)], [[260, 660, 720, 96], tool]);
  const box = { role: "field", caption: "Message #general" };
  expect((await examined(layout, { x: 600, y: 680 })).control).toMatchObject(box);
  expect((await examined(layout, { x: 955, y: 732 })).control?.role).toBe("icon");
  expect(examineFocus(layout, undefined).control).toMatchObject(box);
});

describe("a switch", () => {
  it("is named by its row's title, past its state and its explanation", async () => {
    const row = (title: string) => [
      written(title, 340, 100),
      written("Helps to keep unwanted programs away from this device", 340, 118),
      written("On", 880, 109),
    ];
    const roleBy = async (title: string) => (await examined(screenOf(row(title)), { x: 940, y: 115 })).control?.role;
    expect(await roleBy("Real-time protection")).toBe("switch");
    expect(await roleBy("Focus assist")).toBe("icon");
  });

  it("is found at the end of a framed row, which the row above does not make a field", async () => {
    const rows = [written("Dark appearance", 116, 220), written("Screen lock", 116, 272)];
    const layout = screenOf(rows, [
      [100, 200, 400, 51],
      [100, 252, 400, 51],
    ]);
    expect((await examined(layout, { x: 460, y: 278 })).control).toMatchObject({ role: "switch", text: "Screen lock" });
    expect((await examined(layout, { x: 140, y: 278 })).control?.role).toBe("menuitem");
  });
});

it("takes a cell of a spreadsheet for data, whatever it says", async () => {
  const cells = [100, 124].flatMap((top) => [0, 1, 2].map((column): Box => [40 + 130 * column, top, 129, 23]));
  const under = (heads: string[]) => {
    const words = [...heads.map((head, column) => written(head, 100 + 130 * column, 106)), written("Delete", 306, 130)];
    return effectAt(screenOf(words, cells), { x: 320, y: 136 });
  };
  expect(await under(["A", "B", "C"])).toBeUndefined();
  expect(await under(["Name", "Size", "Action"])).toBe("delete");
});
