import { coincide, encloses, heightOf, scaled, smallestBox } from "../../core/describe/gui/boxes.ts";
import { COMMITTING } from "../../core/describe/gui/control-words.ts";
import type { Control, GuiEvidence } from "../../core/describe/gui/evidence.ts";
import { type FieldKind, kindOfCaption } from "../../core/describe/gui/field-words.ts";
import type { Box } from "../../core/log/geometry.ts";
import { inReadingOrder } from "./blocks.ts";
import { answersPage, type Dialog, defaultAnswer, textIn } from "./dialog.ts";
import type { Element } from "./elements.ts";
import { fieldsIn, submitFor } from "./form.ts";
import type { Layout } from "./layout.ts";

export type Findings = Pick<GuiEvidence, "control" | "context" | "form">;

/** With one of these to fill in, a box with a yes and a no is a form and asks no question. */
const FORM_KINDS: (FieldKind | undefined)[] = ["recipient", "payee", "amount"];
const TALLEST_LINE_FIELD = 60;

export function controlOf({ scale }: Layout, { box, role, text, origin, caption }: Element): Control {
  const isArea = role === "field" && heightOf(box) > TALLEST_LINE_FIELD;
  return {
    text,
    role,
    origin,
    box: scaled(box, scale),
    ...(caption && { caption }),
    ...(isArea && { inputType: "textarea" }),
  };
}

/** The form of an element: the smallest part of the screen around it that has fields, up to the whole screen. */
function formArea(layout: Layout, box: Box): Box {
  const stated = layout.regions.filter(({ role }) => role === "form").map((region) => region.box);
  const around = [...stated, ...layout.panels].filter((area) => encloses(area, box) && !coincide(area, box));
  return smallestBox(around.filter((area) => fieldsIn(layout, area).length > 0)) ?? layout.screen;
}

const titleOf = ({ elements }: Layout): string[] =>
  inReadingOrder(elements.filter(({ role }) => role === "heading"))
    .slice(0, 1)
    .map(({ text }) => text);

/** The context and the form of an element, or of the whole screen. */
export function surroundings(
  layout: Layout,
  element: Element | undefined,
  dialog: Dialog | undefined,
): Omit<Findings, "control"> {
  const area = dialog?.box ?? (element ? formArea(layout, element.box) : layout.screen);
  const isOfPage = dialog !== undefined && answersPage(layout, dialog);
  const fields = fieldsIn(layout, isOfPage ? layout.screen : area);
  const submit = (
    dialog ? defaultAnswer(dialog) : submitFor(layout, area, element?.role === "field" ? element : undefined)
  )?.text;
  const form = fields.length || submit ? { form: { fields, ...(submit && { submit }) } } : {};
  if (dialog) {
    const isWritten = layout.elements.some(
      ({ role, caption, box }) =>
        role === "field" && encloses(area, box) && FORM_KINDS.includes(kindOfCaption(caption)),
    );
    return {
      ...form,
      context: {
        kind: isWritten ? "form" : "dialog",
        text: [
          ...(isOfPage && COMMITTING.opening(submit ?? "") ? titleOf(layout) : []),
          textIn(layout, area, dialog.answers),
        ]
          .join("\n")
          .trim(),
        box: scaled(area, layout.scale),
      },
    };
  }
  const kind =
    element?.role === "menuitem"
      ? "menu"
      : element?.role === "field" || (element?.role === "button" && fields.length)
        ? "form"
        : "page";
  return { ...form, context: { kind, text: "" } };
}
