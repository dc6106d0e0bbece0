import {
  clipped,
  encloses,
  grown,
  heightOf,
  leftOf,
  onSameRow,
  rightOf,
  unionOf,
  widthOf,
} from "../core/describe/gui/boxes.ts";
import { CONFIRMING, SWITCH_STATES } from "../core/describe/gui/control-words.ts";
import { opensDialog, sinkOfLabel } from "../core/describe/gui/meaning.ts";
import { type Box, contains, type Point } from "../core/log/geometry.ts";
import { dialogAnsweredBy, dialogAt, dialogsOf } from "./layout/dialog.ts";
import type { Element } from "./layout/elements.ts";
import { inLayout, type Layout } from "./layout/layout.ts";
import { isLegible, joinWords, linesOf } from "./layout/lines.ts";
import { controlOf, type Findings, surroundings } from "./layout/surroundings.ts";
import {
  bareFieldAt,
  elementUnder,
  labelUnderIcon,
  menuRowAt,
  sinkRowAt,
  switchAt,
  switchOfRow,
  unlabelledAt,
} from "./layout/target.ts";
import { terminalOf } from "./layout/terminal.ts";
import type { Lens } from "./ocr/scan.ts";

const SURE = 70;
const CERTAIN = 88;
const ICON_WIDTH = 40;
const POINTER_REACH = 120;
const ELLIPSIS_WIDTH = 24;
const LABEL_ROLES = new Set(["button", "link", "menuitem"]);

const onScreen = ({ screen }: Layout, box: Box): Box => clipped(box, widthOf(screen), heightOf(screen));
const isSink = (label: string): boolean => sinkOfLabel(label, { button: true, inexact: true }) !== undefined;

/** What a click would hit. */
export async function examinePoint(layout: Layout, imagePoint: Point, lens: Lens): Promise<Findings> {
  const point = inLayout(layout, imagePoint);
  const terminal = terminalOf(layout);
  const hit = await elementAt(layout, point, lens);
  const dialog = dialogAt(dialogsOf(layout), point) ?? dialogAnsweredBy(layout, hit);
  const found = (await switchHit(layout, hit, point, lens)) ?? hit;
  const isCommand = found.role === "button" || (found.role === "menuitem" && isSink(found.text));
  if (terminal && contains(terminal.box, point) && !dialog && !isCommand) {
    const control = controlOf(layout, { box: terminal.box, role: "field", text: "", origin: "ocr" });
    return { control, context: { kind: "terminal", text: terminal.text, box: control.box } };
  }
  // Among a dialog's answers, a word without a frame, or a mark that cannot be read, is a button all the same.
  const mayAnswer = LABEL_ROLES.has(found.role) || found.role === "icon";
  const role = mayAnswer && dialog?.answers.some(({ box }) => onSameRow(box, found.box)) ? "button" : found.role;
  const element = { ...found, role, text: await checkedLabel(layout, found, lens) };
  return { control: controlOf(layout, element), ...surroundings(layout, element, dialog) };
}

async function switchHit(layout: Layout, hit: Element, point: Point, lens: Lens): Promise<Element | undefined> {
  if (hit.role === "icon" || SWITCH_STATES.is(hit.text)) return switchAt(layout, point);
  const row = switchOfRow(hit, point);
  const isDrawn = row && (await lens.isMarked(onScreen(layout, grown([point.x, point.y, 0, 0], 30, 18))));
  return isDrawn ? row : undefined;
}

async function elementAt(layout: Layout, point: Point, lens: Lens): Promise<Element> {
  const under = elementUnder(layout, point);
  if (under && (under.text || under.caption || under.given || under.origin === "region")) return under;
  return under ? readFrame(layout, under, point, lens) : readOpenSpace(layout, point, lens);
}

/** A frame in which the whole screen's pass read nothing: an empty field, an icon, or a label that it missed. */
async function readFrame(layout: Layout, frame: Element, point: Point, lens: Lens): Promise<Element> {
  const inside = onScreen(layout, grown(frame.box, -Math.min(4, heightOf(frame.box) / 4)));
  const label = joinWords((await lens.read(inside)).filter(({ confidence }) => confidence >= SURE));
  if (isLegible(label) && (frame.role !== "field" || isSink(label))) return { ...frame, role: "button", text: label };
  if (frame.role === "button") return frame;
  if (frame.role === "field" && (label || !(await lens.isMarked(inside)))) return frame;
  const named = menuRowAt(layout, point) ?? labelUnderIcon(layout, point);
  return named && frame.role === "icon" ? named : { ...frame, role: "icon" };
}

async function readOpenSpace(layout: Layout, point: Point, lens: Lens): Promise<Element> {
  const icon = unlabelledAt(point, "icon");
  const row = menuRowAt(layout, point);
  if (!(await lens.isMarked(onScreen(layout, icon.box)))) {
    return bareFieldAt(layout, point) ?? row ?? unlabelledAt(point, "blank");
  }
  // The pointer is often in the picture, so a mark does not rule out a menu's row.
  const isInRow = row && (contains(row.box, point) || point.x < leftOf(row.box) + ICON_WIDTH);
  if (row && isInRow) return row;
  const words = await lens.read(onScreen(layout, grown(icon.box, 60, 1)));
  const lines = linesOf(
    words.filter(({ confidence }) => confidence >= SURE),
    [],
  );
  const label = lines.find(({ box, text }) => isLegible(text) && contains(grown(box, 10), point));
  const read = label && { ...icon, box: label.box, role: "link", text: label.text };
  // The pointer, or the label's own end, may be read as a word.
  const sinkRow = sinkRowAt(layout, point);
  if (sinkRow && (!read || point.x - rightOf(sinkRow.box) <= POINTER_REACH)) return sinkRow;
  return read ?? labelUnderIcon(layout, point) ?? icon;
}

/**
 * Reads a label again, alone and larger, where that could change what it means: the whole screen's pass drops the
 * ellipsis of "Delete…", and may have garbled a verb.
 */
async function checkedLabel(layout: Layout, { text, role, origin, box }: Element, lens: Lens): Promise<string> {
  if (origin !== "ocr" || !LABEL_ROLES.has(role) || opensDialog(text)) return text;
  const words = layout.lines
    .flatMap((line) => line.words)
    .filter((word) => text.includes(word.text) && encloses(grown(box, 3), word.box));
  const isDoubtful = words.some(({ confidence }) => confidence < CERTAIN);
  if (words.length === 0 || !(isSink(text) || isDoubtful)) return text;
  const [left, top, width, height] = grown(unionOf(words.map((word) => word.box)), 4);
  const again = joinWords(await lens.read(onScreen(layout, [left, top, width + ELLIPSIS_WIDTH, height])));
  if (isSink(text)) return /\p{L} ?(\.\s?\.|…)/u.test(again) ? `${text.replace(/\.$/, "")}…` : text;
  return isSink(again) || CONFIRMING.is(again) ? again : text;
}
