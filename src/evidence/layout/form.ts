import {
  bottomOf,
  encloses,
  heightOf,
  least,
  leftOf,
  onSameRow,
  rightOf,
  sharedWidth,
  topOf,
} from "../../core/describe/gui/boxes.ts";
import { CONFIRMING, KEEPING } from "../../core/describe/gui/control-words.ts";
import type { FormField } from "../../core/describe/gui/evidence.ts";
import { kindOfCaption } from "../../core/describe/gui/field-words.ts";
import { sinkOfLabel } from "../../core/describe/gui/meaning.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf } from "../../core/log/geometry.ts";
import { inReadingOrder } from "./blocks.ts";
import type { Element } from "./elements.ts";
import { splitCaption } from "./fields.ts";
import type { Layout } from "./layout.ts";

const FARTHEST_VALUE = { beside: 420, below: 22 };
/** A field without a caption may be a search box, far above a button that is none of its business. */
const FARTHEST_BUTTON = { captioned: 620, uncaptioned: 240 };
/** A button that sends is preferred to one that saves, unless that one is nearer by this much. */
const LESSER_BUTTON = 150;
const SMALLEST_LARGE_SUM = 28;
/** On a review page these stand as plain text, and still say where the money or the message goes. */
const STATED_KINDS = ["recipient", "payee", "amount", "subject", "privilege"];

const fieldOf = (caption: string, value: string, { origin }: { origin: string }): FormField => ({
  name: caption,
  caption,
  value,
  ...(origin === "ocr" && value && { inexact: true }),
});

function valueFor(caption: Element, elements: Element[]): Element | undefined {
  const others = elements.filter((other) => other !== caption && other.text && !splitCaption(other.text));
  const beside = others.filter(
    ({ box }) =>
      onSameRow(box, caption.box) &&
      leftOf(box) >= rightOf(caption.box) - 2 &&
      leftOf(box) - rightOf(caption.box) <= FARTHEST_VALUE.beside,
  );
  const below = others.filter(
    ({ box }) =>
      Math.abs(leftOf(box) - leftOf(caption.box)) <= 16 &&
      topOf(box) > centreOf(caption.box).y &&
      topOf(box) - bottomOf(caption.box) <= FARTHEST_VALUE.below,
  );
  return least(beside, ({ box }) => leftOf(box)) ?? least(below, ({ box }) => topOf(box));
}

function statedFields(element: Element, elements: Element[]): FormField[] {
  return element.text.split("\n").flatMap((line) => {
    const isCaption = wordCount(line) <= 3 && !/[\d@]/.test(line);
    const { caption, value } = splitCaption(line) ?? { caption: isCaption ? line : "", value: "" };
    if (!STATED_KINDS.includes(kindOfCaption(caption) ?? "")) return [];
    if (value) return fieldOf(caption, value, element);
    const beside = valueFor(element, elements);
    return beside && beside.role !== "field" ? fieldOf(caption, beside.text, beside) : [];
  });
}

/** A payment app shows the sum in large figures, with no caption. */
const isLargeSum = ({ text, box, role, origin }: Element): boolean =>
  origin === "ocr" &&
  role !== "button" &&
  heightOf(box) >= SMALLEST_LARGE_SUM &&
  /^[$€£¥] ?[\d.,]+$|^[\d.,]+ ?[$€£¥]$/.test(text);

/** The captions and values in a part of the screen. Of two with one caption the upper counts: the lower is a quotation. */
export function fieldsIn(layout: Layout, area: Box): FormField[] {
  const elements = inReadingOrder(
    layout.elements.filter(({ box, caption }) => encloses(area, box) && kindOfCaption(caption) !== "address-bar"),
  );
  const fields = elements.flatMap((element) => {
    if (element.role === "field") return element.caption ? fieldOf(element.caption, element.text, element) : [];
    return element.role === "button" || element.role === "menu" ? [] : statedFields(element, elements);
  });
  fields.push(...elements.filter(isLargeSum).map((sum) => fieldOf("Amount", sum.text, sum)));
  const isReceived = elements.some(({ role, text }) => role !== "field" && /^From\b.*@/.test(text));
  const editable = elements.flatMap(({ role, caption }) => (role === "field" && caption) || []);
  // The "To" in the header of a mail that was received is not where a reply goes.
  const own = fields.filter(({ name, value }) => !isReceived || editable.includes(name) || !value.includes("@"));
  return own.filter((field, index) => own.findIndex(({ name }) => name === field.name) === index);
}

function distanceBetween(field: Box, button: Box): number {
  const isAbove = bottomOf(button) < topOf(field);
  return (
    Math.max(0, -sharedWidth(button, field)) + Math.abs(centreOf(button).y - centreOf(field).y) * (isAbove ? 3 : 1)
  );
}

/** The button that Enter would press: the nearest to the field that commits, and best of all one that sends. */
export function submitFor(layout: Layout, area: Box, field: Element | undefined): Element | undefined {
  const isPayment = () => fieldsIn(layout, area).some(({ name }) => kindOfCaption(name) === "payee");
  const cost = ({ text, role, origin, box }: Element): number => {
    const button = role === "button";
    const sink = sinkOfLabel(text, { button, drafted: button, inexact: origin === "ocr" });
    const sends = sink?.capability === "send";
    // With the focus unknown, a shop's "Buy now" is not what Enter presses.
    if (!field) return sends && (sink.effect === "message" || sink.effect === "submit" || isPayment()) ? 0 : Infinity;
    const commits =
      button && (sink || CONFIRMING.is(text) || KEEPING.opening(text) || kindOfCaption(text) === "search");
    return distanceBetween(field.box, box) + (sends ? 0 : commits ? LESSER_BUTTON : Infinity);
  };
  const reach = field && !field.caption ? FARTHEST_BUTTON.uncaptioned : FARTHEST_BUTTON.captioned;
  const buttons = layout.elements.filter(
    ({ box, role }) => encloses(area, box) && (role === "button" || role === "link"),
  );
  return least(
    buttons.filter((button) => cost(button) <= reach),
    cost,
  );
}
