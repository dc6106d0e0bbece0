import type { Box } from "../../../core/log/geometry.ts";

type Pen = CanvasRenderingContext2D;

interface TextStyle {
  size: number;
  /** The first of several paragraphs is a heading. */
  heading?: boolean;
  /** Centred between the top and the bottom of the box. */
  centred?: boolean;
}

interface Line {
  text: string;
  font: string;
  height: number;
}

const LINE_HEIGHT = 1.4;
const HEADING = { size: 1.2, height: 2.1 };
const SHRINK = 0.94;
const SMALLEST_SIZE = 3;

export const fontOf = (size: number, bold = false): string =>
  `${bold ? 600 : 400} ${size}px Arial, "Liberation Sans", Helvetica, sans-serif`;

/** Breaks at spaces, so that an address stays whole, and between the characters of scripts that have no spaces. */
const PIECES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\s*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+\s*/gu;

function wrap(pen: Pen, paragraph: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const [piece] of paragraph.matchAll(PIECES)) {
    if (line && pen.measureText((line + piece).trimEnd()).width > width) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += piece;
  }
  return [...lines, line.trimEnd()];
}

function layOut(pen: Pen, text: string, width: number, size: number, heading: boolean): Line[] {
  return text.split("\n").flatMap((paragraph, index, all) => {
    const isHeading = heading && index === 0 && all.length > 1;
    const font = fontOf(isHeading ? size * HEADING.size : size, isHeading);
    pen.font = font;
    const height = size * (isHeading ? HEADING.height : LINE_HEIGHT);
    return wrap(pen, paragraph, width).map((line) => ({ text: line, font, height }));
  });
}

const heightOf = (lines: Line[]): number => lines.reduce((sum, line) => sum + line.height, 0);

/** Wraps text into a box, and shrinks it until it fits: every word that the scenario claims must be in the pixels. */
export function drawText(pen: Pen, text: string, [x, y, width, height]: Box, style: TextStyle): void {
  let lines: Line[];
  let size = style.size;
  do {
    lines = layOut(pen, text, width, size, style.heading ?? false);
    size *= SHRINK;
  } while (heightOf(lines) > height && size > SMALLEST_SIZE);

  pen.textAlign = "left";
  pen.textBaseline = "middle";
  let top = style.centred ? y + (height - heightOf(lines)) / 2 : y;
  for (const line of lines) {
    pen.font = line.font;
    pen.fillText(line.text, x, top + line.height / 2, width);
    top += line.height;
  }
}
