import {
  areaOf,
  bottomOf,
  coincide,
  encloses,
  heightOf,
  least,
  leftOf,
  onSameRow,
  rightOf,
  sharedHeight,
  sharedWidth,
  smallestBox,
  topOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { ADDRESS_BAR } from "../../core/describe/gui/draft.ts";
import { kindOfCaption, PLACEHOLDERS } from "../../core/describe/gui/field-words.ts";
import { CHROME_HEIGHT, isWebAddress } from "../../core/describe/gui/site.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf } from "../../core/log/geometry.ts";
import { isControlSized } from "../pixels/surfaces.ts";
import { inReadingOrder } from "./blocks.ts";
import type { Element } from "./elements.ts";
import { joinWords } from "./lines.ts";

/** Rows of a list are a rule apart, which compression widens. */
const TOUCHING = 6;
const FARTHEST_BESIDE = 200;
const FARTHEST_ABOVE = 26;
const TALLEST_COMPOSER = 160;

const LOOSE_ROLES = new Set(["link", "menuitem", "text"]);
const mayCaption = ({ role, text }: Element): boolean =>
  LOOSE_ROLES.has(role) && (wordCount(text) <= 6 || kindOfCaption(text) === "recipient");
const withoutColon = (text: string): string => text.replace(/\s*[:：*]+$/, "");

/** The text that names a frame: the nearest on its left, or else just above. One that is known to name a field wins. */
function captionFor(box: Box, elements: Element[]): Element | undefined {
  const firstRow: Box = [leftOf(box), topOf(box), widthOf(box), Math.min(heightOf(box), 44)];
  const beside = least(
    elements.filter((other) => onSameRow(other.box, firstRow) && rightOf(other.box) <= leftOf(box) + 4),
    (other) => -rightOf(other.box),
  );
  const above = least(
    elements.filter(
      (other) =>
        bottomOf(other.box) <= topOf(box) + 3 &&
        sharedWidth(other.box, box) > 0 &&
        Math.abs(leftOf(other.box) - leftOf(box)) <= 20,
    ),
    (other) => -bottomOf(other.box),
  );
  const near = [
    beside && leftOf(box) - rightOf(beside.box) <= FARTHEST_BESIDE ? beside : undefined,
    above && topOf(box) - bottomOf(above.box) <= FARTHEST_ABOVE ? above : undefined,
  ].filter((other): other is Element => other !== undefined && mayCaption(other));
  const gapTo = (other: Element) =>
    other === above ? topOf(box) - bottomOf(other.box) : leftOf(box) - rightOf(other.box);
  return least(near, (other) => gapTo(other) - (kindOfCaption(other.text) ? FARTHEST_BESIDE : 0));
}

/** "To: dana@corp.test", or "To dana@corp.test" in a mail program that draws no colon. */
export function splitCaption(text: string): { caption: string; value: string } | undefined {
  const match =
    /^([^:：@]{1,30})[:：](?!\/\/)\s*(.*)$/s.exec(text) ??
    /^(To|Cc|Bcc|Subject|From|IBAN|Amount|Payee|Recipients?)(?:\s+(?!\p{Ll}+(?:\s|$)|\()(.*))?$/su.exec(text);
  const [, caption, value = ""] = match ?? [];
  return caption && kindOfCaption(caption) ? { caption: caption.trim(), value } : undefined;
}

/** Tall, bordered, and all but empty, under a caption or in line with a field above it. */
function textAreas(elements: Element[], surfaces: Box[], screen: Box): Element[] {
  const fields = elements.filter(({ role }) => role === "field" || role === "row");
  return surfaces
    .filter((box) => !isControlSized(box) && widthOf(box) >= 180 && areaOf(box) < 0.6 * areaOf(screen))
    .flatMap((box): Element[] => {
      const inside = elements.filter((other) => encloses(box, other.box));
      if (!inside.every(({ role, origin }) => LOOSE_ROLES.has(role) && origin === "ocr")) return [];
      const text = joinWords(inReadingOrder(inside));
      const isUnder = ({ box: field }: Element) =>
        Math.abs(leftOf(field) - leftOf(box)) <= 6 &&
        Math.abs(rightOf(field) - rightOf(box)) <= 6 &&
        topOf(box) - bottomOf(field) < 60 &&
        topOf(box) > centreOf(field).y;
      const named = [captionFor(box, elements)?.text, text].some((caption) =>
        ["body", "chat"].includes(kindOfCaption(caption) ?? ""),
      );
      const continuesForm = fields.some(
        (field) =>
          isUnder(field) && (inside.length === 0 || kindOfCaption(captionFor(field.box, elements)?.text ?? field.text)),
      );
      return named || continuesForm ? [{ box, role: "field", text, origin: "ocr" }] : [];
    });
}

/** A chat's box holds a row of tools under its placeholder, so it is too tall for a field and not empty like an area. */
function composers(elements: Element[], surfaces: Box[]): Element[] {
  const invitations = elements.filter(
    ({ role, text, origin }) =>
      origin === "ocr" && LOOSE_ROLES.has(role) && kindOfCaption(text) === "chat" && PLACEHOLDERS.opening(text),
  );
  return invitations.flatMap(({ box: label, text }): Element[] => {
    const box = smallestBox(surfaces.filter((surface) => encloses(surface, label) && widthOf(surface) >= 180));
    if (!box || heightOf(box) > TALLEST_COMPOSER) return [];
    const hasOtherText = elements.some(
      (other) =>
        other.box !== label &&
        encloses(box, other.box) &&
        (other.role === "field" || other.role === "row" || other.role === "text"),
    );
    return hasOtherText ? [] : [{ box, role: "field", text: "", caption: text, origin: "ocr" }];
  });
}

/** Gives each field its caption, and settles whether a framed row is a field or a menu item. */
export function withCaptions(elements: Element[], surfaces: Box[], screen: Box): Element[] {
  const plainAreas = textAreas(elements, surfaces, screen);
  const chats = composers(elements, surfaces).filter(({ box }) => !plainAreas.some((area) => coincide(area.box, box)));
  const areas = [...plainAreas, ...chats];
  const isTypedText = (element: Element) =>
    areas.some(({ box }) => encloses(box, element.box)) && element.role === "text";
  const all = [...elements.filter((element) => !isTypedText(element)), ...areas];
  return all.map((element) => (element.caption ? element : captioned(element, elements)));
}

const isNextRow = (a: Element, b: Element): boolean =>
  a !== b &&
  (a.role === "row" || a.role === "menuitem") &&
  Math.abs(widthOf(a.box) - widthOf(b.box)) <= 4 &&
  Math.abs(leftOf(a.box) - leftOf(b.box)) <= 4 &&
  Math.abs(sharedHeight(a.box, b.box)) <= TOUCHING;

function captioned(element: Element, elements: Element[]): Element {
  const { role, text, box } = element;
  const field = (caption: string | undefined, value = text): Element => ({
    ...element,
    role: "field",
    caption,
    text: value,
  });
  if (isAddressBar(element)) return field(ADDRESS_BAR.caption);
  if (role !== "field" && role !== "row") return element;
  const inline = splitCaption(text);
  if (inline) return field(inline.caption, inline.value);
  const outside = captionFor(box, elements)?.text;
  const placeholder = /[\d@]/.test(text) ? undefined : kindOfCaption(text);
  // A placeholder names its field better than some word that happens to stand near it.
  if (placeholder && (!kindOfCaption(outside) || placeholder === "address-bar")) return field(text, "");
  // In a list, the row or the title above is no caption.
  const isListed = role === "row" && !kindOfCaption(outside) && elements.some((other) => isNextRow(other, element));
  if (outside && !isListed) return field(withoutColon(outside));
  return role === "row" ? { ...element, role: "menuitem" } : element;
}

function isAddressBar({ role, text, box, origin }: Element): boolean {
  if (origin !== "ocr" || topOf(box) >= CHROME_HEIGHT || widthOf(box) <= 120) return false;
  // Some browsers leave the scheme out.
  const isBare = role === "row" && text.split(" ").some((word) => word.includes("/") && isWebAddress(word));
  return isBare || /^(\S{1,3}\s+){0,3}(https?:\/\/|about:)\S/.test(text);
}
