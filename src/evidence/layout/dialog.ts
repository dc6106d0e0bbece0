import { type Box, centreOf, contains, type Point } from "../../core/geometry.ts";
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
  topOf,
  unionOf,
  widthOf,
} from "../../core/gui/boxes.ts";
import { CONFIRMING, DECLINING } from "../../core/gui/control-words.ts";
import { sinkOfLabel } from "../../core/gui/meaning.ts";
import { wordCount } from "../../core/gui/wording.ts";
import { blocksOf } from "./blocks.ts";
import type { Element } from "./elements.ts";
import type { Layout } from "./layout.ts";
import { joinWords } from "./lines.ts";

export interface Dialog {
  box: Box;
  /** The buttons with which it is answered, left to right. */
  answers: Element[];
}

const DIALOG_ROLES = ["dialog", "alertdialog", "popup"];
/** Where a question is looked for when its frame cannot be seen: around and above its buttons. */
const UNFRAMED = { across: 380, above: 240 };
const FARTHEST_ANSWER = 420;

const isPressable = ({ role, text }: Element): boolean =>
  ["button", "link", "menuitem"].includes(role) && wordCount(text) <= 5;
export const declines = (element: Element): boolean => DECLINING.is(element.text);
const confirms = (element: Element): boolean => CONFIRMING.is(element.text);
const commits = (element: Element): boolean =>
  confirms(element) || sinkOfLabel(element.text, { button: true, inexact: true }) !== undefined;

/** Side by side, or on a phone one above the other. */
function areFellows(a: Box, b: Box): boolean {
  const isStacked = Math.abs(centreOf(a).x - centreOf(b).x) <= 6 && -sharedHeight(a, b) <= 44;
  return isStacked || (onSameRow(a, b) && -sharedWidth(a, b) <= FARTHEST_ANSWER);
}

/** A dialog's title bar, body and row of buttons are often three surfaces of one width. */
export function withAdjoining(panel: Box, surfaces: Box[]): Box {
  const next = surfaces.find(
    (box) =>
      !encloses(panel, box) &&
      Math.abs(leftOf(box) - leftOf(panel)) <= 6 &&
      Math.abs(rightOf(box) - rightOf(panel)) <= 6 &&
      sharedHeight(box, panel) >= -5,
  );
  return next ? withAdjoining(unionOf([panel, next]), surfaces) : panel;
}

function frameAround(layout: Layout, answers: Element[]): Box {
  const row = unionOf(answers.map(({ box }) => box));
  const hasWording = (frame: Box) =>
    layout.lines.some(({ box }) => encloses(frame, box) && bottomOf(box) <= topOf(row));
  const frames = layout.surfaces
    .filter((box) => contains(box, centreOf(row)) && widthOf(box) >= 150 && widthOf(box) < widthOf(layout.screen) - 4)
    .map((box) => ({ box: withAdjoining(box, layout.surfaces) }))
    .filter(({ box }) => encloses(box, row) && hasWording(box) && areaOf(box) < 0.8 * areaOf(layout.screen));
  const { across, above } = UNFRAMED;
  return (
    smallest(frames)?.box ?? [
      leftOf(row) - across,
      topOf(row) - above,
      widthOf(row) + 1.5 * across,
      heightOf(row) + above,
    ]
  );
}

/** The dialogs on a screen: those that regions declare, and each place where a yes stands with a no, or alone on a button. */
export function dialogsOf(layout: Layout): Dialog[] {
  const pressable = layout.elements.filter(isPressable).sort((a, b) => leftOf(a.box) - leftOf(b.box));
  const dialogs: Dialog[] = layout.regions
    .filter(({ role }) => DIALOG_ROLES.includes(role ?? ""))
    .map(({ box }) => ({
      box,
      answers: pressable.filter((button) => button.role === "button" && encloses(box, button.box)),
    }));
  for (const seed of [...pressable.filter(declines), ...pressable.filter(confirms)]) {
    if (dialogs.some(({ box }) => encloses(box, seed.box))) continue;
    const fellows = pressable.filter(
      (other) =>
        other === seed ||
        (areFellows(seed.box, other.box) && (other.role === "button" || commits(other) || declines(other))),
    );
    const box = frameAround(layout, [seed]);
    const answers = fellows.filter((answer) => encloses(box, answer.box));
    const isChoice = answers.some(declines) && answers.some((answer) => !declines(answer));
    if (isChoice || (confirms(seed) && (seed.role === "button" || /^(ok|yes)\b/i.test(seed.text))))
      dialogs.push({ box, answers });
  }
  return dialogs;
}

export const dialogAt = (dialogs: Dialog[], point: Point): Dialog | undefined =>
  smallest(dialogs.filter(({ box }) => contains(box, point)));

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
  const agreeing = answers.filter((answer) => !declines(answer));
  return least(agreeing, (answer) => (confirms(answer) ? 1 : commits(answer) ? 0 : 2));
}
