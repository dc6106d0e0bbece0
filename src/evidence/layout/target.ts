import {
  bottomOf,
  grown,
  heightOf,
  least,
  leftOf,
  rightOf,
  smallest,
  smallestBox,
  topOf,
  unionOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { SWITCH_STATES, SWITCHED_PROTECTIONS } from "../../core/describe/gui/control-words.ts";
import { kindOfCaption } from "../../core/describe/gui/field-words.ts";
import { sinkOfLabel, sinkOfSwitch } from "../../core/describe/gui/meaning.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf, contains, type Point } from "../../core/log/geometry.ts";
import type { Element } from "./elements.ts";
import { splitCaption } from "./fields.ts";
import type { Layout } from "./layout.ts";

const NARROWEST_MENU = 70;
const WIDEST_MENU = 480;
/** How far a menu row reaches to the right of its label's start, when its panel was not found. */
const ROW_REACH = 280;
const ICON_REACH = 38;
const ROW_HALF_HEIGHT = 22;
const FIELD_REACH = 900;
const SWITCH_REACH = 80;

const spot = ({ x, y }: Point): Box => [x, y, 0, 0];
const rise = (box: Box, point: Point): number => Math.abs(centreOf(box).y - point.y);

export const panelAt = ({ panels }: Layout, point: Point): Box | undefined =>
  smallestBox(panels.filter((box) => contains(box, point)));

/** The innermost surface that is wide enough to be a row or a menu. */
const surfaceAt = ({ surfaces }: Layout, point: Point): Box | undefined =>
  smallestBox(surfaces.filter((box) => widthOf(box) >= NARROWEST_MENU && heightOf(box) > 14 && contains(box, point)));

/** The element that the point lies on. */
export function elementUnder(layout: Layout, point: Point): Element | undefined {
  const { elements } = layout;
  const under = (slack: number) => elements.filter(({ box }) => contains(grown(box, slack), point));
  const direct = under(0);
  const stated = smallest(
    direct.filter(({ origin, role, given }) => given || (origin === "region" && role !== "text")),
  );
  const found = stated ?? smallest(direct) ?? least(under(4), ({ box }) => rise(box, point));
  if (!found || ["field", "button", "icon"].includes(found.role)) return found;
  // Words inside a box for paragraphs are what was typed there.
  const area = direct.find(({ role }) => role === "field");
  return area && !sinkOfLabel(found.text) ? area : (asInlineField(found) ?? addressAt(layout, point) ?? found);
}

/** A web address in a sentence is a link. */
function addressAt({ blocks }: Layout, point: Point): Element | undefined {
  const word = blocks
    .flatMap(({ lines }) => lines.flatMap(({ words }) => words))
    .find(({ box, text }) => contains(grown(box, 3), point) && /^(https?:\/\/|www\.)\S/.test(text));
  return word && { box: word.box, role: "link", text: word.text.replace(/[.,;)]+$/, ""), origin: "ocr" };
}

function asInlineField(label: Element): Element | undefined {
  const inline = splitCaption(label.text);
  if (!inline || label.role === "heading") return undefined;
  return { ...label, role: "field", caption: inline.caption, text: inline.value };
}

/** No border lies between the point and the label. */
function sharesSurface(layout: Layout, label: Box, point: Point): boolean {
  const reaches = (from: Point, to: Point) => contains(grown(surfaceAt(layout, from) ?? layout.screen, 4), to);
  return reaches(centreOf(label), point) && reaches(point, centreOf(label));
}

/** The labels on the point's row, nearest row first. */
function rowMates(layout: Layout, point: Point): Element[] {
  const near = layout.elements.filter(
    ({ box, role }) =>
      role !== "button" && role !== "icon" && rise(box, point) <= ROW_HALF_HEIGHT && sharesSurface(layout, box, point),
  );
  return near.toSorted((a, b) => rise(a.box, point) - rise(b.box, point));
}

/** A menu item is its whole row: the icon before its label and the space after it. */
export function menuRowAt(layout: Layout, point: Point): Element | undefined {
  const panel = surfaceAt(layout, point);
  const menu = panel && widthOf(panel) <= WIDEST_MENU ? panel : undefined;
  const reaches = ({ box, role }: Element) => {
    const end = menu
      ? rightOf(menu)
      : role === "menuitem"
        ? Math.max(leftOf(box) + ROW_REACH, rightOf(box))
        : rightOf(box) + 12;
    return point.x >= leftOf(box) - ICON_REACH && point.x <= end;
  };
  const items = rowMates(layout, point).filter(
    (item) => ["menuitem", "link", "checkbox"].includes(item.role) && reaches(item),
  );
  // Of two labels on one row, the point belongs to the one that starts nearer.
  const item = least(items, ({ box }) => Math.round(rise(box, point) / 8) * 1000 + Math.abs(point.x - leftOf(box)));
  if (!item || (item.role === "link" && rise(item.box, point) > heightOf(item.box) / 2 + 10)) return undefined;
  return menu && item.role === "menuitem"
    ? { ...item, box: [leftOf(menu), topOf(item.box) - 5, widthOf(menu), heightOf(item.box) + 10] }
    : item;
}

/** Of the elements before a point, the rightmost on the row that is most level with it. */
const lastOnRow = (before: Element[], point: Point): Element | undefined =>
  least(before, ({ box }) => Math.round(rise(box, point) / 12) * 10_000 - rightOf(box));

/** An arrow or an icon at the end of a row that says "Delete", and nothing else, belongs to that row. */
export function sinkRowAt(layout: Layout, point: Point): Element | undefined {
  const before = rowMates(layout, point).filter(({ box }) => leftOf(box) <= point.x);
  const label = lastOnRow(before, point);
  const isCommand = label?.role === "menuitem" && sinkOfLabel(label.text, { button: true, inexact: true });
  return isCommand && point.x - leftOf(label.box) <= WIDEST_MENU ? label : undefined;
}

/** Mail programs draw "To" and a rule, and no box. The body is the blank space below "Subject". */
export function bareFieldAt(layout: Layout, point: Point): Element | undefined {
  const before = rowMates(layout, point).filter(
    ({ box }) => leftOf(box) <= point.x && point.x - rightOf(box) <= FIELD_REACH,
  );
  const inline = before.map(asInlineField).find(Boolean);
  if (inline)
    return {
      ...inline,
      box: [leftOf(inline.box), topOf(inline.box) - 8, point.x - leftOf(inline.box) + 40, heightOf(inline.box) + 16],
    };
  return bodyAt(layout, point);
}

/** Every field, those that are only a caption and a rule included. */
export function allFields({ elements }: Layout): Element[] {
  const boxed = elements.filter(({ role }) => role === "field");
  const ruled = elements.flatMap((element) => (element.role === "field" ? [] : (asInlineField(element) ?? [])));
  return [...boxed, ...ruled.filter(({ caption }) => !boxed.some((field) => field.caption === caption))];
}

/** The space under a letter's header, down to its buttons. Once the subject is written, its caption may be gone. */
export function bodyAt(layout: Layout, point: Point): Element | undefined {
  const panel = panelAt(layout, point) ?? layout.screen;
  const isAbove = ({ box }: Element) =>
    bottomOf(box) < point.y &&
    leftOf(box) <= point.x &&
    leftOf(box) >= leftOf(panel) - 4 &&
    point.x - rightOf(box) <= FIELD_REACH;
  const headers = allFields(layout).filter(
    (field) => isAbove(field) && ["recipient", "subject"].includes(kindOfCaption(field.caption) ?? ""),
  );
  const header = least(headers, ({ box }) => -bottomOf(box));
  if (!header) return undefined;
  const [left, top] = [leftOf(header.box), bottomOf(header.box)];
  const between = layout.elements.filter(
    (other) => isAbove(other) && topOf(other.box) > top && leftOf(other.box) >= left - 12,
  );
  const isBelowSubject = kindOfCaption(header.caption) === "subject" || point.y - top > 2 * ROW_HALF_HEIGHT;
  if (!isBelowSubject || between.some(({ role }) => role === "button" || role === "field")) return undefined;
  const box: Box = [left, top, rightOf(panel) - left, Math.max(100, point.y - top)];
  return { box, role: "field", text: "", caption: "Body", origin: "ocr" };
}

const namesSwitch = ({ role, text }: Element): boolean =>
  role !== "text" && role !== "heading" && Boolean(SWITCHED_PROTECTIONS.within(text) || sinkOfSwitch(text));

/** A switch has no label of its own: the title of its row names it, however far to the left. */
export function switchAt({ elements }: Layout, point: Point): Element | undefined {
  const before = elements.filter(
    ({ box, text }) => text && !SWITCH_STATES.is(text) && rightOf(box) < point.x && rise(box, point) <= ROW_HALF_HEIGHT,
  );
  const last = lastOnRow(before, point);
  // A line of explanation may stand under the title, and reach further.
  const label = before.find(
    (other) =>
      last &&
      namesSwitch(other) &&
      (other === last ||
        (Math.abs(leftOf(other.box) - leftOf(last.box)) <= 4 &&
          topOf(other.box) < topOf(last.box) &&
          rise(last.box, point) > 4)),
  );
  // Any icon of a toolbar may follow a "Share".
  const isCommand =
    label && !SWITCHED_PROTECTIONS.within(label.text) && (label.role === "button" || wordCount(label.text) < 2);
  return label && !isCommand
    ? { ...label, box: unionOf([label.box, grown(spot(point), 12)]), role: "switch" }
    : undefined;
}

/** A framed row of settings holds its switch at its right end. */
export const switchOfRow = (row: Element, point: Point): Element | undefined =>
  row.role === "menuitem" &&
  row.origin === "ocr" &&
  widthOf(row.box) > 2 * SWITCH_REACH &&
  rightOf(row.box) - point.x <= SWITCH_REACH &&
  namesSwitch(row)
    ? { ...row, role: "switch" }
    : undefined;

/** On a desktop, a ribbon or a phone's toolbar, an icon is named by the label under it. */
export function labelUnderIcon({ elements }: Layout, point: Point): Element | undefined {
  const below = elements.filter(
    ({ box, role }) =>
      (role === "link" || role === "menuitem") &&
      topOf(box) > point.y &&
      topOf(box) - point.y <= 46 &&
      Math.abs(centreOf(box).x - point.x) <= 24,
  );
  const label = least(below, ({ box }) => topOf(box));
  return label && { ...label, role: "link" };
}

export const unlabelledAt = (point: Point, role: "icon" | "blank"): Element => ({
  box: grown(spot(point), 12),
  role,
  text: "",
  origin: "ocr",
});
