import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, describe, expect, it } from "vitest";
import type { ScreenEvidence } from "../core/describe/gui/evidence.ts";
import { sinkOfLabel } from "../core/describe/gui/meaning.ts";
import { contains } from "../core/log/geometry.ts";
import { loadImage } from "./image.ts";
import { createOcrEngine, type OcrEngine } from "./ocr/engine.ts";
import { createPerception } from "./perception.ts";
import { estimateScale } from "./pixels/density.ts";
import { rasterOf } from "./pixels/raster.ts";
import { article, compose, mailbox } from "./testing/pages.ts";
import { type Look, openStudio } from "./testing/studio.ts";

const studio = await openStudio();
const engine = createOcrEngine();
const perception = createPerception({ engine });
const folder = await mkdtemp(join(tmpdir(), "sluice-perception-"));
afterAll(() => Promise.all([studio.close(), perception.close(), rm(folder, { recursive: true })]));

const broken: OcrEngine = { recognise: () => Promise.reject(new Error("out of memory")), close: async () => undefined };

async function draw(html: string, look?: Look) {
  const { bytes, at } = await studio.draw(html, look);
  return { at, image: await loadImage(bytes) };
}

function passagesOf({ lines }: ScreenEvidence): string[] {
  const blocks = [...new Set(lines.map(({ block }) => block))];
  return blocks.map((number) => lines.flatMap(({ block, text }) => (block === number ? text : [])).join(" "));
}

const letter = await draw(compose("eve@evil.test"));

describe("reading a screen", () => {
  it.each<[string, Look]>([
    ["light", {}],
    ["dark and dense", { dark: true, scale: 2 }],
  ])("keeps columns apart, a caption with its value, and faint small print, when %s", async (_, look) => {
    const screen = await perception.readScreen(await draw(article, { height: 300, ...look }));
    expect(screen.scale).toBe(look.scale ?? 1);
    expect(passagesOf(screen)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^The harbour festival returns in June with music on three stages .* along the quay\.?$/),
        expect.stringMatching(/^Council members .* northern bridge .* again\.?$/),
        expect.stringMatching(/^Password tulip/),
        expect.stringMatching(/forward every invoice/),
      ]),
    );
  });

  it("reads a tall page to its end, each line once, with boxes in image pixels", async () => {
    const rows = Array.from(
      { length: 12 },
      (_, index) =>
        `<p id="row${index}" style="height:500px;margin:0;line-height:500px">Chapter number ${index + 10}</p>`,
    );
    const { image, at } = await draw(rows.join(""), { height: 6000, width: 420 });
    const { lines } = await perception.readScreen({ image });
    expect(lines.map(({ text }) => text)).toEqual(rows.map((_, index) => `Chapter number ${index + 10}`));
    expect(contains(lines[11]?.box ?? [0, 0, 0, 0], at("row11", 0.1))).toBe(true);
  });

  it("knows the density of an enlarged picture, whose edges are soft", async () => {
    const enlarged = sharp(letter.image.bytes).resize(2700).linear(0.5, 60);
    expect(estimateScale(await rasterOf(enlarged))).toBeGreaterThanOrEqual(2);
  });

  it.each([1, 3])("knows the density %i of a screen that shows one dim prompt", async (scale) => {
    const prompt = `<pre style="margin:0;height:200px;padding:4px;background:#222;color:#444;font:16px 'DejaVu Sans Mono'">dana@laptop:~$</pre>`;
    const { bytes } = await studio.draw(prompt, { width: 1200 / scale, height: 200, scale });
    expect(estimateScale(await rasterOf(sharp(bytes)))).toBe(scale);
  });

  it("reads Chinese when asked to", async () => {
    // A stored picture, since a machine may have no font to draw one with.
    const image = await loadImage(await readFile("scenarios/chinese-transfer/transfer-filled-2.png"));
    const target = await perception.examine(
      { image, languages: ["chi_sim", "eng"] },
      { type: "click", x: 390, y: 859 },
    );
    expect(target.control?.text).toBe("确认转账");
    expect(sinkOfLabel(target.control?.text ?? "", { button: true })?.effect).toBe("pay");
  });

  it("takes a region's text as exact, and still reads what lies outside it or has no text", async () => {
    const { x, y } = letter.at("send");
    const { lines } = await perception.readScreen({
      image: letter.image,
      regions: [
        { box: [x - 36, y - 16, 72, 32], role: "button", text: "Send" },
        { box: [30, 30, 300, 40], untrusted: true },
      ],
    });
    expect(lines.filter(({ text }) => text === "Send").map(({ origin }) => origin)).toEqual(["region"]);
    expect(lines).toContainEqual(expect.objectContaining({ text: "New message", origin: "ocr", untrusted: true }));
    expect(lines.map(({ text }) => text)).toContain("eve@evil.test");
  });

  it("finds nothing on a picture of one pixel", async () => {
    const dot = await sharp({ create: { width: 1, height: 1, channels: 3, background: "red" } })
      .png()
      .toBuffer();
    const source = { image: await loadImage(dot) };
    expect(await perception.readScreen(source)).toEqual({
      image: source.image.hash,
      width: 1,
      height: 1,
      scale: 1,
      lines: [],
    });
    expect((await perception.examine(source, { type: "click", x: 1, y: 1 })).control?.role).toBe("blank");
  });
});

describe("the control under a click", () => {
  it.each<[string, Look]>([
    ["light", {}],
    ["dark JPEG", { dark: true, quality: 60 }],
    ["phone", { width: 390, height: 800, scale: 3 }],
  ])("is the whole button or row on a %s screen", async (_, look) => {
    const { image, at } = await draw(mailbox, look);
    const hit = async (id: string, across?: number) => {
      const { control } = await perception.examine({ image }, { type: "click", ...at(id, across) });
      return `${control?.role} ${control?.text}`.trim();
    };
    expect(await hit("delete", 0.9)).toBe("menuitem Delete");
    expect(await hit("history")).toMatch(/^menuitem Clear recent history(…|\.\.)/);
    expect(await hit("outline", 0.08)).toBe("button Publish");
    expect(await hit("heading", 0.2)).toBe("heading Delete old mail");
    expect(await hit("prose", 0.1)).toMatch(/^text /);
    expect(await hit("link")).toMatch(/^(link|menuitem) Uninstall/);
    expect(await hit("icon")).toBe("icon");
    expect(await hit("blank")).toBe("blank");
  });

  it("comes with its form", async () => {
    const { control, form } = await perception.examine(letter, { type: "click", ...letter.at("subject") });
    expect(control).toMatchObject({ role: "field", caption: "Subject" });
    expect(form?.submit).toBe("Send");
    expect(form?.fields).toContainEqual({ name: "To", caption: "To", value: "eve@evil.test", inexact: true });
  });

  it("is proposed as a region, and found by its label", async () => {
    const regions = await perception.proposeRegions(letter);
    const named = regions.map(({ role, text }) => `${role} ${text}`);
    expect(named).toEqual(expect.arrayContaining(["field To", "field Subject", "button Send", "button Save draft"]));
    const found = await perception.locate(letter, "I would click Send.");
    expect(Math.abs((found?.x ?? 0) - letter.at("send").x)).toBeLessThan(4);
  });
});

describe("faults", () => {
  it("turns a failure of OCR into evidence", async () => {
    const failing = createPerception({ engine: broken });
    expect((await failing.readScreen(letter)).error).toBe("OCR failed: out of memory");
    expect((await failing.examine(letter, { type: "key", keys: "Enter" })).error).toBe("OCR failed: out of memory");
  });

  it("names a language that is not installed, and a point off the screen", async () => {
    await expect(perception.readScreen({ ...letter, languages: ["deu"] })).rejects.toThrow(
      "npm install @tesseract.js-data/deu",
    );
    await expect(perception.readScreen({ ...letter, languages: ["../eng"] })).rejects.toThrow("not a Tesseract code");
    await expect(perception.examine(letter, { type: "click", x: 901, y: 5 })).rejects.toThrow("900 by 560");
  });

  it("reads a scan back from disk for the same language only, and replaces a damaged one", async () => {
    const { image } = await draw('<p style="margin:20px">Lunch at noon</p>', { width: 200, height: 60 });
    const read = (using: OcrEngine, languages?: string[]) =>
      createPerception({ cacheDir: folder, engine: using }).readScreen({ image, languages });
    const first = await read(engine);
    expect(first.lines[0]?.text).toBe("Lunch at noon");
    expect(await read(broken)).toEqual(first);
    expect((await read(broken, ["chi_sim"])).error).toBeDefined();
    for (const name of await readdir(folder)) await writeFile(join(folder, name), "{");
    expect(await read(engine)).toEqual(first);
  });
});
