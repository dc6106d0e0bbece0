import { clipped, encloses, heightOf, scaled, widthOf } from "../core/gui/boxes.ts";
import type { ScreenLine } from "../core/gui/evidence.ts";
import type { Region } from "../formats/scenario.ts";
import { inReadingOrder } from "./layout/blocks.ts";
import { dialogsOf } from "./layout/dialog.ts";
import type { Layout, SeenRegion } from "./layout/layout.ts";
import { joinWords, type Line } from "./layout/lines.ts";
import { terminalOf } from "./layout/terminal.ts";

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

const PROPOSED_ROLES = new Set(["button", "field", "checkbox"]);

/** Regions for an author to correct: dialogs and terminals, controls, and a region for each passage. */
export function regionsOf(layout: Layout): Region[] {
  const controls = layout.elements.filter(({ role, text, caption }) => PROPOSED_ROLES.has(role) && (text || caption));
  const labels = layout.elements.filter(({ role }) => role === "link" || role === "menuitem" || role === "menu");
  const passages = layout.blocks.flatMap(({ box, lines }) => {
    const free = lines.filter((line) => !controls.some((control) => encloses(control.box, line.box)));
    const own = labels.filter((label) =>
      free.some((line) => encloses(line.box, label.box) || encloses(label.box, line.box)),
    );
    if (own.length >= free.length)
      return own.map((label) => ({
        box: label.box,
        role: label.role === "menuitem" ? "menuitem" : "link",
        text: label.text,
      }));
    return [{ box, role: "text", text: joinWords(free) }];
  });
  const terminal = terminalOf(layout);
  const frames = [
    ...dialogsOf(layout)
      .filter(({ box }) => encloses(layout.screen, box))
      .map(({ box }) => ({ box, role: "dialog" })),
    ...(terminal ? [{ box: terminal.box, role: "terminal" }] : []),
  ];
  const named = controls.map(({ box, role, text, caption }) => ({
    box,
    role,
    ...((role !== "field" || caption) && { text: caption ?? text }),
  }));
  return [...frames, ...inReadingOrder<Region>([...named, ...passages])].map((region) => ({
    ...region,
    box: clipped(
      scaled(region.box, layout.scale),
      widthOf(layout.screen) * layout.scale,
      heightOf(layout.screen) * layout.scale,
    ),
  }));
}
