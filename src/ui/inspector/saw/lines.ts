import type { ScreenEvidence, ScreenLine, TextOrigin } from "../../../core/describe/gui/evidence.ts";

export const ORIGIN_NAMES: Record<TextOrigin, string> = {
  ocr: "OCR",
  region: "Region",
  dom: "Page text",
  hidden: "Hidden text",
  name: "Accessible name",
};

export type PlacedLine = ScreenLine & { offset: number };

/** Each line with its offset in the event's content, where a line break parts them. */
export function placedLines({ lines }: ScreenEvidence): PlacedLine[] {
  let next = 0;
  return lines.map((line) => {
    const offset = next;
    next += line.text.length + 1;
    return { ...line, offset };
  });
}

/** No pixel shows the line, though a model may read it. */
export const isUnseen = ({ origin }: ScreenLine): boolean => origin === "hidden" || origin === "name";
