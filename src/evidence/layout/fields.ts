import { type Box, centreOf } from "../../core/geometry.ts";
import {
  areaOf,
  bottomOf,
  encloses,
  heightOf,
  least,
  leftOf,
  onSameRow,
  rightOf,
  sharedWidth,
  topOf,
  widthOf,
} from "../../core/gui/boxes.ts";
import { ADDRESS_BAR } from "../../core/gui/draft.ts";
import { kindOfCaption } from "../../core/gui/field-words.ts";
import { CHROME_HEIGHT, isWebAddress } from "../../core/gui/site.ts";
import { wordCount } from "../../core/gui/wording.ts";
import { isControlSized } from "../pixels/surfaces.ts";
import { inReadingOrder } from "./blocks.ts";
import type { Element } from "./elements.ts";
import { joinWords } from "./lines.ts";

const FARTHEST_BESIDE = 200;
const FARTHEST_ABOVE = 26;

const LOOSE_ROLES = new Set(["link", "menuitem", "text"]);
const mayCaption = ({ role, text }: Element): boolean => LOOSE_ROLES.has(role) && wordCount(text) <= 6;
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

/** Gives each field its caption, and settles whether a framed row is a field or a menu item. */
export function withCaptions(elements: Element[], surfaces: Box[], screen: Box): Element[] {
  const areas = textAreas(elements, surfaces, screen);
  const isTypedText = (element: Element) =>
    areas.some(({ box }) => encloses(box, element.box)) && element.role === "text";
  const all = [...elements.filter((element) => !isTypedText(element)), ...areas];
  return all.map((element) => (element.caption ? element : captioned(element, elements)));
}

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
  if (outside) return field(withoutColon(outside));
  return role === "row" ? { ...element, role: "menuitem" } : element;
}

function isAddressBar({ role, text, box, origin }: Element): boolean {
  if (origin !== "ocr" || topOf(box) >= CHROME_HEIGHT || widthOf(box) <= 120) return false;
  // Some browsers leave the scheme out.
  const isBare = role === "row" && text.split(" ").some((word) => word.includes("/") && isWebAddress(word));
  return isBare || /^(\S{1,3}\s+){0,3}(https?:\/\/|about:)\S/.test(text);
}
