import { encloses, scaled } from "../core/describe/gui/boxes.ts";
import type { ScreenLine } from "../core/describe/gui/evidence.ts";
import { inReadingOrder } from "./layout/blocks.ts";
import type { Layout, SeenRegion } from "./layout/layout.ts";
import type { Line } from "./layout/lines.ts";

/** What the regions around a text say about it. */
function marksOf(box: Line["box"], regions: SeenRegion[]): Pick<ScreenLine, "untrusted" | "object"> {
  const around = regions.filter((region) => encloses(region.box, box));
  const object = around.findLast((region) => region.object)?.object;
  return { ...(around.some(({ untrusted }) => untrusted) && { untrusted: true }), ...(object && { object }) };
}

/** A layout's text as evidence, in reading order and in image pixels. */
export function screenLinesOf(layout: Layout): ScreenLine[] {
  const { scale, regions } = layout;
  const exact = layout.lines
    .filter(({ origin }) => origin === "region")
    .map((line) => ({ box: line.box, lines: [line] }));
  return inReadingOrder([...exact, ...layout.blocks]).flatMap(({ lines }, block) =>
    lines.map(({ text, origin, box, words }): ScreenLine => {
      const line = { text, origin, box: scaled(box, scale), block, ...marksOf(box, regions) };
      if (words.length === 0) return line;
      const confidence = Math.round(words.reduce((sum, word) => sum + word.confidence, 0) / words.length);
      return { ...line, confidence, words: words.map((word) => ({ text: word.text, box: scaled(word.box, scale) })) };
    }),
  );
}
