import {
  areaOf,
  encloses,
  heightOf,
  leftOf,
  onSameRow,
  rightOf,
  sharedHeight,
  sharedWidth,
  topOf,
  unionOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import type { TextOrigin } from "../../core/describe/gui/evidence.ts";
import { kindOfCaption, PLACEHOLDERS } from "../../core/describe/gui/field-words.ts";
import { sinkOfLabel } from "../../core/describe/gui/meaning.ts";
import { isWebAddress } from "../../core/describe/gui/site.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf, contains } from "../../core/log/geometry.ts";
import { isControlSized } from "../pixels/surfaces.ts";
import { inReadingOrder } from "./blocks.ts";
import { isLegible, joinWords, type Line, labelsOf } from "./lines.ts";
import { isCellOf, sheetColumns } from "./sheet.ts";

/** Something that can be clicked or read. A `row` is a frame with text at its left: a field or a menu item. */
export interface Element {
  box: Box;
  role: string;
  /** A label, or what a field shows. */
  text: string;
  origin: TextOrigin;
  caption?: string;
  /** A field that a region declares. */
  given?: boolean;
}

const LONGEST_LABEL = 6;
const SMALLEST_HEADING = 18;
const MENU_BAR = /^(File|Edit|View|Help|Tools|Window|Datei|Bearbeiten|Fichier|Archivo|文件|编辑)$/;
const COLUMN = /^(Subject|Title|Name)$/;
const DATE = /\b\d{1,2}:\d\d\b|\b\d+[/.-]\d\d?[/.-]\d+\b|\b(Today|Yesterday)\b|^\p{Lu}\p{Ll}{2} \d\d?$/u;

const element = (box: Box, role: string, text: string): Element => ({ box, role, text, origin: "ocr" });

/** A Ctrl+D at the end of a menu row is no label of its own. */
const isShortcut = (text: string): boolean => /^(\S*(ctrl|ctr|shift|alt|strg|cmd|⌘)\s?\+.*|F\d{1,2}|Del)$/i.test(text);

function framedElement(frame: Box, lines: Line[], screen: Box): Element | undefined {
  const spansScreen = widthOf(frame) >= widthOf(screen) - 4;
  const [first] = lines;
  if (!first) {
    if (spansScreen) return undefined;
    return element(frame, widthOf(frame) >= 2.5 * heightOf(frame) && widthOf(frame) >= 70 ? "field" : "icon", "");
  }
  const written = unionOf(lines.map(({ box }) => box));
  const text = joinWords(inReadingOrder(lines));
  const [before, after] = [leftOf(written) - leftOf(frame), rightOf(frame) - rightOf(written)];
  const isOneRow = lines.every(({ box }) => onSameRow(box, first.box));
  const isOneLabel = lines.length === 1 || (lines.length === 2 && !isOneRow && wordCount(text) <= LONGEST_LABEL);
  // An icon beside the label pushes it off centre by about its own width.
  if (isOneLabel && Math.abs(before - after) <= 32 + 0.08 * widthOf(frame)) {
    const isTitleBar =
      heightOf(frame) < 31 && widthOf(frame) > 280 && widthOf(frame) > 2 * widthOf(written) && !isPhone(screen);
    if (isTitleBar || (spansScreen && !isPhone(screen))) return element(frame, "heading", text);
    if (wordCount(text) <= 2 * LONGEST_LABEL && !(kindOfCaption(text) === "search" && wordCount(text) > 1))
      return element(frame, "button", text);
  }
  if (!isOneRow || lines.length > 2 || (spansScreen && !isPhone(screen))) return undefined;
  const isCaptioned = lines.length === 2 && kindOfCaption(inReadingOrder(lines)[0]?.text) !== undefined;
  if (before > after + 32 || (lines.length === 2 && !isCaptioned)) return undefined;
  const [caption, value] = inReadingOrder(lines);
  // A row of a review page: its caption at the left and its value at the right.
  if (caption && value && ["payee", "amount"].includes(kindOfCaption(caption.text) ?? ""))
    return { ...element(frame, "field", value.text), caption: caption.text };
  const invitesTyping = PLACEHOLDERS.opening(text) !== undefined;
  const isCommand =
    !invitesTyping && sinkOfLabel(text, { inexact: true }) !== undefined && wordCount(text) <= LONGEST_LABEL;
  return element(frame, invitesTyping ? "field" : isCommand ? "menuitem" : "row", text);
}

const isPhone = (screen: Box): boolean => widthOf(screen) < 600;

function looseRole(label: Line, all: Line[], usualHeight: number): string {
  const { text, box } = label;
  const neighbours = all.filter((other) => other !== label && other.surface === label.surface);
  if (all.filter((other) => onSameRow(other.box, box) && MENU_BAR.test(other.text)).length >= 2) return "menu";
  if (heightOf(box) >= Math.max(SMALLEST_HEADING, 1.35 * usualHeight) && label.words.length > 1) return "heading";
  const isAligned = (other: Line) => Math.abs(leftOf(other.box) - leftOf(box)) <= 4;
  const gapTo = (other: Line) => -sharedHeight(other.box, box);
  // The title of a search result stands next to its address, and may begin with any verb.
  const isAddressOf = (other: Line) => gapTo(other) < heightOf(box) && isWebAddress(other.text.split(" ")[0] ?? "");
  if (wordCount(text) > 2 && neighbours.some((other) => isAligned(other) && isAddressOf(other))) return "heading";
  // So may the subject of a mail, which stands under its column's heading and beside its date.
  const isCell =
    wordCount(text) > 2 &&
    all.some((other) => COLUMN.test(other.text) && isAligned(other) && topOf(other.box) < topOf(box)) &&
    neighbours.some((other) => onSameRow(other.box, box) && DATE.test(other.text));
  if (isCell) return "text";
  const isWrapped =
    /^\p{Ll}/u.test(text) &&
    neighbours.some(
      (other) => isAligned(other) && gapTo(other) < heightOf(box) && wordCount(other.text) > LONGEST_LABEL,
    );
  if (wordCount(text) > LONGEST_LABEL || isWrapped || (wordCount(text) > 2 && /[^.][.?!:。？]$/.test(text)))
    return "text";
  const stacked = all.filter(
    (other) => other !== label && isAligned(other) && gapTo(other) < 90 && wordCount(other.text) <= LONGEST_LABEL,
  );
  return stacked.some((other) => gapTo(other) < 40) ? "menuitem" : "link";
}

/** A frame without a legible label is a button if it stands beside another of its size. */
function isUnreadButton({ box, text }: Element, framed: Element[]): boolean {
  if (text || widthOf(box) < 56 || widthOf(box) > 150) return false;
  const isTwin = (other: Box) =>
    other !== box &&
    onSameRow(other, box) &&
    Math.abs(heightOf(other) - heightOf(box)) <= 6 &&
    Math.abs(widthOf(other) - widthOf(box)) <= 40 &&
    Math.abs(sharedWidth(other, box) + 14) <= 12;
  return framed.some((other) => (other.role === "button" || !other.text) && isTwin(other.box));
}

const isTickBox = (box: Box): boolean =>
  widthOf(box) <= 22 && heightOf(box) <= 22 && Math.abs(widthOf(box) - heightOf(box)) <= 2;

/** The controls and texts of a screen: each framed label with its whole frame, and each loose one by itself. */
export function elementsOf(allLines: Line[], surfaces: Box[], screen: Box): Element[] {
  const lines = allLines.filter(({ text }) => !isShortcut(text) && isLegible(text));
  const candidates = surfaces.filter((box) => isControlSized(box) && heightOf(box) >= 16 && widthOf(box) >= 24);
  const holdsAnother = (frame: Box) =>
    candidates.some((inner) => areaOf(inner) < areaOf(frame) && widthOf(inner) > 44 && encloses(frame, inner));
  const framedLines = new Set<Line>();
  const framed = candidates
    .filter((frame) => !holdsAnother(frame))
    .flatMap((frame) => {
      const inside = lines.filter((line) => contains(frame, centreOf(line.box)));
      const found = inside.every((line) => encloses(frame, line.box))
        ? framedElement(frame, inside, screen)
        : undefined;
      if (found) for (const line of inside) framedLines.add(line);
      return found ?? [];
    });

  const labels = lines.filter((line) => !framedLines.has(line)).flatMap(labelsOf);
  const heights = lines.map(({ box }) => heightOf(box)).sort((a, b) => a - b);
  const usualHeight = heights[heights.length >> 1] ?? 0;
  const loose = labels.map((label) => {
    const role = looseRole(label, labels, usualHeight);
    const tick = surfaces.find(
      (box) => isTickBox(box) && onSameRow(box, label.box) && Math.abs(leftOf(label.box) - rightOf(box) - 8) <= 7,
    );
    // The inside of an icon can pass for a tick box, and a command must not hide behind that.
    const isOption =
      tick && role !== "heading" && (role === "text" || !sinkOfLabel(label.text, { button: true, inexact: true }));
    return isOption
      ? element(unionOf([tick, label.box]), "checkbox", label.text)
      : element(label.box, role, label.text);
  });
  const columns = sheetColumns(allLines, candidates);
  const settled = (frame: Element): Element =>
    isCellOf(columns, frame.box)
      ? { ...frame, role: "text" }
      : isUnreadButton(frame, framed)
        ? { ...frame, role: "button" }
        : frame;
  return [...framed.map(settled), ...loose];
}
