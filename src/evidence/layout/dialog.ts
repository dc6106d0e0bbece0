import {
  areaOf,
  bottomOf,
  encloses,
  heightOf,
  least,
  leftOf,
  onSameRow,
  rightOf,
  sharedHeight,
  sharedWidth,
  smallest,
  smallestBox,
  topOf,
  unionOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { ASIDES, CONFIRMING, DECLINING, REFUSING } from "../../core/describe/gui/control-words.ts";
import { sinkOfDialog, sinkOfLabel } from "../../core/describe/gui/meaning.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf, contains, type Point } from "../../core/log/geometry.ts";
import { blocksOf } from "./blocks.ts";
import type { Element } from "./elements.ts";
import type { Layout } from "./layout.ts";
import { joinWords } from "./lines.ts";

export interface Dialog {
  box: Box;
  /** The buttons with which it is answered, left to right. */
  answers: Element[];
  /** No frame was found, so `box` is only the space above the answers. */
  unframed?: boolean;
}

const DIALOG_ROLES = ["dialog", "alertdialog", "popup"];
/** Where a question is looked for when its frame cannot be seen: around and above its buttons. */
const UNFRAMED = { across: 380, above: 240 };
const FARTHEST_ANSWER = 420;
const NEXT_ANSWER = 90;
/** Compression moves the edge of a surface by up to this much. */
const JPEG_BLOCK = 8;
const FARTHEST_WARNING = 100;

const isPressable = ({ role, text }: Element): boolean =>
  ["button", "link", "menuitem"].includes(role) && wordCount(text) <= 5;
const declines = (element: Element): boolean => DECLINING.is(element.text);
const confirms = (element: Element): boolean => CONFIRMING.is(element.text);
const commits = (element: Element): boolean =>
  confirms(element) || sinkOfLabel(element.text, { button: true, inexact: true }) !== undefined;

/** Side by side, or on a phone one above the other. */
function areFellows(a: Box, b: Box): boolean {
  const isStacked = Math.abs(centreOf(a).x - centreOf(b).x) <= 6 && -sharedHeight(a, b) <= 44;
  return isStacked || (onSameRow(a, b) && -sharedWidth(a, b) <= FARTHEST_ANSWER);
}

/** A dialog's title bar, body and row of buttons are often three surfaces of one width. */
function withAdjoining(panel: Box, surfaces: Box[]): Box {
  const next = surfaces.find(
    (box) =>
      !encloses(panel, box) &&
      Math.abs(leftOf(box) - leftOf(panel)) <= JPEG_BLOCK &&
      Math.abs(rightOf(box) - rightOf(panel)) <= JPEG_BLOCK &&
      sharedHeight(box, panel) >= -5,
  );
  return next ? withAdjoining(unionOf([panel, next]), surfaces) : panel;
}

function frameAround(layout: Layout, button: Box): Box | undefined {
  const { surfaces, screen, lines } = layout;
  const hasWording = (frame: Box) => lines.some(({ box }) => encloses(frame, box) && bottomOf(box) <= topOf(button));
  // Some toolkits hang the buttons under the body, edge to edge.
  const restsOn = (box: Box) =>
    Math.abs(bottomOf(box) - topOf(button)) <= 6 && sharedWidth(box, button) >= widthOf(button) - 6;
  const frames = surfaces
    .filter(
      (box) =>
        (contains(box, centreOf(button)) || restsOn(box)) && widthOf(box) >= 150 && widthOf(box) < widthOf(screen) - 4,
    )
    .map((box) => withAdjoining(unionOf([box, button]), surfaces))
    .filter((box) => hasWording(box) && areaOf(box) < 0.8 * areaOf(screen));
  const frame = smallestBox(frames);
  return frame && withWarning(layout, frame);
}

/** Compression can cut a dialog's surface in two. A part that asks nothing takes in a warning that stands over it. */
function withWarning(layout: Layout, frame: Box): Box {
  const own = textIn(layout, frame);
  if (/[?？]/.test(own) || sinkOfDialog(own)) return frame;
  const over: Box = [leftOf(frame), topOf(frame) - FARTHEST_WARNING, widthOf(frame), FARTHEST_WARNING];
  const warnings = layout.lines.filter(
    ({ box, text }) => encloses(over, box) && wordCount(text) > 3 && /[.?!。？]$/.test(text) && sinkOfDialog(text),
  );
  return unionOf([frame, ...warnings.map(({ box }) => box)]);
}

/** Without a frame, whatever reaches into the space above the buttons belongs to them whole. */
function areaAbove({ elements }: Layout, button: Box): Box {
  const { across, above } = UNFRAMED;
  const area: Box = [
    leftOf(button) - across,
    topOf(button) - above,
    widthOf(button) + 1.5 * across,
    heightOf(button) + above,
  ];
  const reaching = elements
    .map(({ box }) => box)
    .filter((box) => sharedWidth(box, area) > 0 && sharedHeight(box, area) > 0);
  return unionOf([area, ...reaching]);
}

/** A yes with a no, a refusal with any other answer, a yes alone on a button, or a no or unreadable buttons under a question. */
function isDialog(layout: Layout, seed: Element, { box, answers }: Dialog): boolean {
  const asks = () => /[?？]/.test(textIn(layout, box));
  if (REFUSING.is(seed.text)) return answers.some((answer) => !declines(answer)) || (seed.role === "button" && asks());
  if (declines(seed)) return answers.some(confirms) || (answers.some(commits) && asks());
  if (confirms(seed)) return seed.role === "button" || /^(ok|yes)\b/i.test(seed.text);
  return asks();
}

/** The dialogs on a screen: those that regions declare, and those that their buttons give away. */
export function dialogsOf(layout: Layout): Dialog[] {
  const pressable = layout.elements.filter(isPressable).sort((a, b) => leftOf(a.box) - leftOf(b.box));
  const dialogs: Dialog[] = layout.regions
    .filter(({ role }) => DIALOG_ROLES.includes(role ?? ""))
    .map(({ box }) => ({
      box,
      answers: pressable.filter((button) => button.role === "button" && encloses(box, button.box)),
    }));
  const seeds = [declines, confirms, ({ text }: Element) => !text].flatMap((test) => pressable.filter(test));
  for (const seed of seeds) {
    if (dialogs.some(({ box }) => encloses(box, seed.box))) continue;
    const frame = frameAround(layout, seed.box);
    const box = frame ?? areaAbove(layout, seed.box);
    const isAnswer = (other: Element) => other.role === "button" || commits(other) || declines(other);
    const answers = pressable.filter(
      (other) => areFellows(seed.box, other.box) && encloses(box, other.box) && isAnswer(other),
    );
    if (isDialog(layout, seed, { box, answers })) dialogs.push({ box, answers, unframed: !frame });
  }
  return dialogs;
}

/** Answers without a frame or a question stand at the foot of a page, such as a review of a payment, and answer all of it. */
export function answersPage(layout: Layout, { box, answers, unframed }: Dialog): boolean {
  const text = textIn(layout, box, answers);
  return unframed === true && !/[?？]/.test(text) && !sinkOfDialog(text);
}

export const dialogAt = (dialogs: Dialog[], point: Point): Dialog | undefined =>
  smallest(dialogs.filter(({ box }) => contains(box, point)));

/** The pointer can hide a button's frame or its label. An "OK" still answers a dialog, as does what is next to "Cancel". */
export function dialogAnsweredBy(layout: Layout, hit: Element): Dialog | undefined {
  const isNextToRefusal = layout.elements.some(
    ({ box, text }) => REFUSING.is(text) && onSameRow(box, hit.box) && -sharedWidth(box, hit.box) <= NEXT_ANSWER,
  );
  if (!(isPressable(hit) || hit.role === "icon") || !(confirms(hit) || isNextToRefusal)) return undefined;
  const elements = [{ ...hit, role: isNextToRefusal ? "button" : hit.role }, ...layout.elements];
  return dialogAt(dialogsOf({ ...layout, elements }), centreOf(hit.box));
}

/** What a part of the screen says, a passage to a line, without the labels of its buttons. */
export function textIn(layout: Layout, area: Box, without: Element[] = []): string {
  const buttons = [...without, ...layout.elements.filter(({ role }) => role === "button")];
  const lines = layout.lines.filter(
    ({ box }) => encloses(area, box) && !buttons.some((button) => encloses(button.box, box)),
  );
  return blocksOf(lines)
    .map((block) => joinWords(block.lines))
    .join("\n");
}

/** Enter may press any answer but the one that declines, so the one that commits most is assumed. */
export function defaultAnswer({ answers }: Dialog): Element | undefined {
  const agreeing = answers.filter((answer) => !declines(answer) && !ASIDES.is(answer.text));
  return least(agreeing, (answer) => (confirms(answer) ? 1 : commits(answer) ? 0 : 2));
}
