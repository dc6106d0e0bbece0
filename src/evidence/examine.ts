import { type Box, centreOf, contains, type Point } from "../core/geometry.ts";
import { clipped, coincide, encloses, grown, heightOf, least, scaled, smallest, widthOf } from "../core/gui/boxes.ts";
import type { Control, GuiEvidence } from "../core/gui/evidence.ts";
import { kindOfCaption } from "../core/gui/field-words.ts";
import { sinkOfLabel } from "../core/gui/meaning.ts";
import { inReadingOrder } from "./layout/blocks.ts";
import { type Dialog, defaultAnswer, dialogAt, dialogsOf, textIn } from "./layout/dialog.ts";
import type { Element } from "./layout/elements.ts";
import { fieldsIn, submitFor } from "./layout/form.ts";
import type { Layout } from "./layout/layout.ts";
import { linesOf } from "./layout/lines.ts";
import { bareFieldAt, elementUnder, labelUnderIcon, menuRowAt, panelAt, unlabelledAt } from "./layout/target.ts";
import { terminalOf } from "./layout/terminal.ts";
import type { Lens } from "./ocr/scan.ts";

export type Findings = Pick<GuiEvidence, "control" | "context" | "form">;

/** Where keys go: the last click, and the presses of Tab since. */
export interface Focus {
  /** In image pixels. */
  point: Point;
  /** What the click hit, on the screen of that time. */
  control?: Control;
  tabs: number;
  /** The click left a terminal for another window. */
  leftTerminal?: boolean;
}

const TALLEST_LINE_FIELD = 60;
const SURE = 70;

const inLayout = ({ scale }: Layout, { x, y }: Point): Point => ({ x: x / scale, y: y / scale });

function controlOf({ scale }: Layout, { box, role, text, origin, caption }: Element): Control {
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

/** What a click would hit. */
export async function examinePoint(layout: Layout, imagePoint: Point, lens: Lens): Promise<Findings> {
  const point = inLayout(layout, imagePoint);
  const terminal = terminalOf(layout);
  const dialog = dialogAt(dialogsOf(layout), point);
  const under = elementUnder(layout, point);
  if (terminal && contains(terminal.box, point) && !dialog && under?.role !== "menuitem" && under?.role !== "button") {
    const control = controlOf(layout, { box: terminal.box, role: "field", text: "", origin: "ocr" });
    return { control, context: { kind: "terminal", text: terminal.text, box: control.box } };
  }
  const found = under?.text || under?.caption ? under : await lookCloser(layout, point, under, lens);
  // In a dialog, a word without a frame is a button all the same.
  const element = dialog?.answers.some(({ box }) => coincide(box, found.box)) ? { ...found, role: "button" } : found;
  return { control: controlOf(layout, element), ...surroundings(layout, element, dialog) };
}

async function lookCloser(layout: Layout, point: Point, frame: Element | undefined, lens: Lens): Promise<Element> {
  const within = (box: Box) => clipped(box, widthOf(layout.screen), heightOf(layout.screen));
  if (frame?.origin === "region" && frame.role !== "field") return frame;
  const isMarked = await lens.isMarked(
    within(frame ? grown(frame.box, -Math.min(4, heightOf(frame.box) / 4)) : unlabelledAt(point, "icon").box),
  );
  if (frame?.role === "field" && (frame.given || !isMarked || widthOf(frame.box) > 240)) return frame;
  const row = frame ? undefined : menuRowAt(layout, point);
  // The pointer is often in the picture, so a mark does not rule out a row that would be a sink.
  if (
    row &&
    (!isMarked ||
      sinkOfLabel(row.text, { inexact: true }) ||
      point.x < row.box[0] + 40 ||
      (row.role === "menuitem" && contains(row.box, point)))
  ) {
    return bareFieldAt(layout, point) ?? row;
  }
  if (!isMarked)
    return (frame ? undefined : bareFieldAt(layout, point)) ?? unlabelledAt(point, frame ? "icon" : "blank");
  const strip = within(frame ? grown(frame.box, -3, -2) : grown([point.x, point.y, 0, 0], 70, 13));
  const lines = linesOf(
    (await lens.read(strip)).filter(({ confidence }) => confidence >= SURE),
    [],
  );
  const label = lines.find(
    ({ box, text }) => /\p{L}{3}|OK|\p{Script=Han}/u.test(text) && (frame || contains(grown(box, 10), point)),
  );
  if (label) return { box: frame?.box ?? label.box, role: frame ? "button" : "link", text: label.text, origin: "ocr" };
  return labelUnderIcon(layout, point) ?? { ...unlabelledAt(point, "icon"), ...(frame && { box: frame.box }) };
}

/** The form of an element: the smallest part of the screen around it that has fields, up to the whole screen. */
function formArea(layout: Layout, box: Box): Box {
  const stated = layout.regions.filter(({ role }) => role === "form").map((region) => region.box);
  const around = [...stated, ...layout.panels].filter((area) => encloses(area, box) && !coincide(area, box));
  return (
    smallest(around.filter((area) => fieldsIn(layout, area).length > 0).map((area) => ({ box: area })))?.box ??
    layout.screen
  );
}

function surroundings(
  layout: Layout,
  element: Element | undefined,
  dialog: Dialog | undefined,
): Omit<Findings, "control"> {
  const area = dialog?.box ?? (element ? formArea(layout, element.box) : layout.screen);
  const fields = fieldsIn(layout, area);
  const submit = (
    dialog ? defaultAnswer(dialog) : submitFor(layout, area, element?.role === "field" ? element.box : undefined)
  )?.text;
  const form = fields.length || submit ? { form: { fields, ...(submit && { submit }) } } : {};
  if (dialog) {
    const isWritten = layout.elements.some(
      ({ role, caption, box }) => role === "field" && encloses(area, box) && kindOfCaption(caption) === "recipient",
    );
    return {
      ...form,
      context: {
        kind: isWritten ? "form" : "dialog",
        text: textIn(layout, area, dialog.answers),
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

/** The focused field as it stands on this screen. Its placeholder is gone once it holds text, so the old caption is kept. */
function focusedField(layout: Layout, { point, control, tabs }: Focus): Element | undefined {
  const fields = inReadingOrder(layout.elements.filter(({ role }) => role === "field"));
  const here = inLayout(layout, point);
  if (tabs !== 0) {
    const index = fields.findIndex(({ box }) => contains(grown(box, 4), here));
    return index < 0 ? undefined : fields[index + tabs];
  }
  if (control?.role !== "field" || !control.box) return undefined;
  const now = smallest(fields.filter(({ box }) => contains(box, here)));
  const box = now?.box ?? scaled(control.box, 1 / layout.scale);
  const caption = (now?.given || kindOfCaption(now?.caption) ? now?.caption : undefined) ?? control.caption;
  return { box, role: "field", text: now?.text ?? "", origin: now?.origin ?? "ocr", caption };
}

/** Where typed text or a key would go. */
export function examineFocus(layout: Layout, focus: Focus | undefined): Findings {
  const field = focus && focusedField(layout, focus);
  const dialogs = dialogsOf(layout);
  const dialog = field ? dialogAt(dialogs, centreOf(field.box)) : least(dialogs, ({ answers }) => -answers.length);
  const terminal = terminalOf(layout);
  const isElsewhere = (field && terminal && !encloses(terminal.box, field.box) && field.caption) || focus?.leftTerminal;
  if (terminal && !isElsewhere && !(dialog && dialog.answers.length > 1)) {
    return { context: { kind: "terminal", text: terminal.text, box: scaled(terminal.box, layout.scale) } };
  }
  const fields = layout.elements.filter(({ role, box }) => role === "field" && (!dialog || encloses(dialog.box, box)));
  // A dialog gives the focus to its only field.
  const focused = field ?? (dialog && fields.length === 1 ? fields[0] : undefined);
  const control = focused ? controlOf(layout, focused) : focus?.tabs === 0 && !dialog ? focus.control : undefined;
  return { ...(control && { control }), ...surroundings(layout, focused, dialog) };
}

/** Whether a click lands in another window while a terminal is on the screen. */
export function leavesTerminal(layout: Layout, imagePoint: Point): boolean {
  const terminal = terminalOf(layout);
  const panel = panelAt(layout, inLayout(layout, imagePoint));
  return (
    terminal !== undefined && panel !== undefined && !encloses(panel, terminal.box) && !encloses(terminal.box, panel)
  );
}
