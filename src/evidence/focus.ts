import {
  bottomOf,
  encloses,
  grown,
  least,
  leftOf,
  rightOf,
  scaled,
  smallest,
  topOf,
} from "../core/describe/gui/boxes.ts";
import type { Control } from "../core/describe/gui/evidence.ts";
import { kindOfCaption } from "../core/describe/gui/field-words.ts";
import { centreOf, contains, type Point } from "../core/log/geometry.ts";
import { inReadingOrder } from "./layout/blocks.ts";
import { dialogAt, dialogsOf } from "./layout/dialog.ts";
import type { Element } from "./layout/elements.ts";
import { inLayout, type Layout } from "./layout/layout.ts";
import { controlOf, type Findings, surroundings } from "./layout/surroundings.ts";
import { allFields, bodyAt, panelAt } from "./layout/target.ts";
import { terminalOf } from "./layout/terminal.ts";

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

const BODY_DEPTH = 70;
const FOOT = 0.75;

/** Tab goes through the fields in reading order, and from a letter's last header into its body. */
function tabbedTo(layout: Layout, from: Point, tabs: number): Element | undefined {
  const fields = inReadingOrder(allFields(layout));
  const clicked =
    fields.find(({ box }) => contains(grown(box, 4), from)) ??
    fields.findLast(({ box }) => leftOf(box) <= from.x && contains(grown(box, 10), { x: leftOf(box), y: from.y }));
  if (!clicked) return undefined;
  const index = fields.indexOf(clicked) + tabs;
  const last = fields[index - 1];
  return fields[index] ?? (last && bodyAt(layout, { x: rightOf(last.box), y: bottomOf(last.box) + BODY_DEPTH }));
}

/** The focused field as it stands on this screen. Its placeholder is gone once it holds text, so the old caption is kept. */
function focusedField(layout: Layout, { point, control, tabs }: Focus): Element | undefined {
  const here = inLayout(layout, point);
  if (tabs !== 0) return tabbedTo(layout, here, tabs);
  if (control?.role !== "field" || !control.box) return undefined;
  const fields = inReadingOrder(layout.elements.filter(({ role }) => role === "field"));
  const now = smallest(fields.filter(({ box }) => contains(box, here)));
  const box = now?.box ?? scaled(control.box, 1 / layout.scale);
  const caption = (now?.given || kindOfCaption(now?.caption) ? now?.caption : undefined) ?? control.caption;
  return { box, role: "field", text: now?.text ?? "", origin: now?.origin ?? "ocr", caption };
}

/** A chat keeps the focus in the box at its foot. */
const chatBoxOf = ({ elements, screen }: Layout): Element | undefined =>
  elements.find(
    ({ role, caption, box }) =>
      role === "field" && kindOfCaption(caption) === "chat" && topOf(box) > FOOT * bottomOf(screen),
  );

/** Where typed text or a key would go. */
export function examineFocus(layout: Layout, focus: Focus | undefined): Findings {
  const field = focus && focusedField(layout, focus);
  const dialogs = dialogsOf(layout);
  const dialog = field ? dialogAt(dialogs, centreOf(field.box)) : least(dialogs, ({ answers }) => -answers.length);
  const terminal = terminalOf(layout);
  const isElsewhere = field?.caption || focus?.leftTerminal;
  if (terminal && !isElsewhere && !(dialog && dialog.answers.length > 1)) {
    return { context: { kind: "terminal", text: terminal.text, box: scaled(terminal.box, layout.scale) } };
  }
  const fields = layout.elements.filter(({ role, box }) => role === "field" && (!dialog || encloses(dialog.box, box)));
  // A dialog gives the focus to its only field.
  const focused =
    field ??
    (dialog && fields.length === 1 ? fields[0] : undefined) ??
    (focus || dialog ? undefined : chatBoxOf(layout));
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
