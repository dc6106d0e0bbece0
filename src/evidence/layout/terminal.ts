import {
  bottomOf,
  encloses,
  heightOf,
  least,
  leftOf,
  onSameRow,
  sharedWidth,
  topOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { hasBarePrompt, hasPrompt, isTerminalTitle } from "../../core/describe/gui/terminal.ts";
import { type Box, centreOf } from "../../core/log/geometry.ts";
import type { Layout } from "./layout.ts";
import { joinWords, type Line } from "./lines.ts";
import { panelAt } from "./target.ts";

export interface Terminal {
  box: Box;
  /** Its rows, top to bottom. */
  text: string;
}

const TITLE_TO_BODY = 90;
const WIDEST_MARGIN = 24;
const KEPT_ROWS = 40;

/** A terminal has no columns to keep apart: whatever stands on a row is one line. */
function rowsIn(layout: Layout, area: Box): Line[] {
  const rows: Line[][] = [];
  const inside = layout.lines
    .filter(({ box }) => encloses(area, box))
    .sort((a, b) => centreOf(a.box).y - centreOf(b.box).y);
  for (const line of inside) {
    const row = rows.at(-1);
    if (row?.[0] && line.origin === "ocr" && onSameRow(row[0].box, line.box)) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => {
    const [first] = row.sort((a, b) => leftOf(a.box) - leftOf(b.box));
    return first ? { ...first, text: joinWords(row) } : [];
  });
}

function bodyUnder(layout: Layout, title: Line): Box | undefined {
  const under = layout.panels.filter(
    (box) =>
      topOf(box) >= topOf(title.box) &&
      topOf(box) - bottomOf(title.box) <= TITLE_TO_BODY &&
      sharedWidth(box, title.box) >= widthOf(title.box) &&
      widthOf(box) >= 250,
  );
  return least(under, (box) => -heightOf(box));
}

function endsInPrompt(layout: Layout, panel: Box): boolean {
  const last = rowsIn(layout, panel).at(-1);
  return last !== undefined && hasBarePrompt(last.text) && leftOf(last.box) - leftOf(panel) <= WIDEST_MARGIN;
}

function terminalArea(layout: Layout): Box | undefined {
  const stated = layout.regions.find(({ role }) => role === "terminal");
  if (stated) return stated.box;
  const inTitleBar = ({ surface }: Line) => surface !== undefined && heightOf(surface) <= 72 && widthOf(surface) >= 250;
  const titles = layout.lines.filter(
    (line) => inTitleBar(line) && (hasPrompt(line.text) || isTerminalTitle(line.text)),
  );
  const isMenuEntry = (title: Line) =>
    layout.elements.some(({ role, box }) => role === "menu" && encloses(box, title.box));
  const titled = titles
    .filter((title) => !isMenuEntry(title))
    .map((title) => bodyUnder(layout, title))
    .find(Boolean);
  const areaOf = (line: Line) => panelAt(layout, centreOf(line.box)) ?? layout.screen;
  const prompt = layout.lines.findLast((line) => hasPrompt(line.text) && !titles.includes(line));
  if (prompt) return areaOf(prompt);
  const bare = layout.panels.find((panel) => endsInPrompt(layout, panel));
  return titled ?? bare;
}

/** The terminal on a screen, known by a prompt or by its window's title. */
export function terminalOf(layout: Layout): Terminal | undefined {
  const box = terminalArea(layout);
  if (!box) return undefined;
  const rows = rowsIn(layout, box).slice(-KEPT_ROWS);
  return { box, text: rows.map(({ text }) => text).join("\n") };
}
