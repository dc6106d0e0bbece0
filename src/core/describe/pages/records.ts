import type { PageRecord } from "../call.ts";
import { encloses, heightOf, least, leftOf, sharedHeight } from "../gui/boxes.ts";
import type { ScreenLine } from "../gui/evidence.ts";
import { isField } from "../gui/field-words.ts";
import { type Row, rowOfLabel, rowOfRepeated } from "../gui/rows.ts";
import { urlOf } from "../http/parts.ts";
import type { PageStep, Work } from "./work.ts";

const TITLE_BREAK = /\s+(?:[|·•»‹›–—-]|::)\s+|\s+(?=\[)/;
const TALLEST_ROW = 60;
const LONGEST_NAME = 80;
const MOST_PREFILLED = 4;

const visible = ({ screen }: PageStep): ScreenLine[] =>
  (screen?.lines ?? []).filter(({ origin, box }) => origin === "dom" && box && heightOf(box) > 0);

/** The row of a control that has no label of its own on the page: a tick box, a cell that can be edited, or an icon. */
function rowOfUnlabelled(step: PageStep): Row | undefined {
  const { control, context } = step.gui;
  const box = control?.box;
  if (!control || !box || heightOf(box) > TALLEST_ROW || context?.kind === "dialog") return undefined;
  const lines = visible(step).filter((line) => !context?.box || (line.box && encloses(context.box, line.box)));
  const label = (isField(control) || control.role === "select" ? control.caption : control.text)?.trim();
  // A long label runs over several lines.
  const parts = lines.map(({ text }) => text.trim()).filter((text) => label?.includes(text));
  const isWrapped = (start: string) =>
    /\s/.test(start) && [...new Set(parts)].join("").length * 2 > (label?.length ?? 0);
  if (label && parts.some((text) => label.startsWith(text) && (text.length * 2 > label.length || isWrapped(text))))
    return undefined;
  // The fields of a table's rows are numbered.
  if (label && control.role !== "checkbox" && !/\d|\[/.test(label)) return undefined;
  const beside = lines.filter((line) => line.box && sharedHeight(line.box, box) > 0 && !encloses(box, line.box));
  const first = least(
    beside.filter(({ text }) => /[\p{L}\d]/u.test(text)),
    (line) => (line.box ? leftOf(line.box) : 0),
  );
  const row = first && rowOfLabel({ ...first, role: "text" }, lines);
  return row?.others.length ? row : undefined;
}

export const isRowSelector = (step: PageStep): boolean => rowOfUnlabelled(step) !== undefined;

const isListBox = (step: PageStep | undefined): boolean => {
  const { role, box } = step?.gui.control ?? {};
  return role === "select" && box !== undefined && heightOf(box) > TALLEST_ROW;
};

function rowsIn(steps: readonly PageStep[]): Row[] {
  const rows = new Map<string, Row>();
  for (const [index, step] of steps.entries()) {
    const { action, control } = step.gui;
    if (!control || !(action.type === "click" || action.type === "type" || step.gui.script !== undefined)) continue;
    const isButton = control.role === "button" || control.role === "icon" || control.role === "link";
    if (!isButton && control.role !== "checkbox" && control.role !== "select" && action.type !== "type") continue;
    // The arrow beside a list box moves an option, and picks no record.
    if (isButton && isListBox(steps[index - 1])) continue;
    const row = isButton && control.text ? rowOfRepeated(control, visible(step)) : rowOfUnlabelled(step);
    if (!row) continue;
    const named = { ...row, text: `${row.text} ${control.name ?? ""} ${control.caption ?? ""}` };
    // A second tick clears the first, and a button acts on its own row alone.
    if (control.role === "checkbox" && rows.delete(row.name)) continue;
    if (isButton) rows.clear();
    rows.set(row.name, named);
  }
  return [...rows.values()];
}

/** The parts of a page's title, without the name of the site. */
export function headingsOf(title = ""): string[] {
  const parts = title.split(TITLE_BREAK).filter(Boolean);
  return parts.length > 1 ? parts.slice(0, -1) : parts;
}

export function wordsOfUrl(text: string | undefined): string {
  const url = urlOf(text);
  const path = new URLSearchParams(`path=${url?.pathname.replace(/[&+]/g, encodeURIComponent) ?? ""}`).get("path");
  return [path, ...(url?.searchParams ?? [])].flat().join(" ");
}

/** The records that the work is on: the rows that were picked, or else what the page is about. `url` is where it is sent. */
export function recordsIn({ steps, leads }: Work, url?: string): PageRecord[] {
  const [first, last] = [
    steps.find(({ gui }) => gui.form && gui.form.action === steps.at(-1)?.gui.form?.action),
    steps.at(-1),
  ];
  if (!last) return [];
  const headings = headingsOf(last.screen?.title);
  const prefilled = (first?.gui.form?.fields ?? [])
    .filter(({ type = "", value }) => /^(?:text|email|url)$/.test(type) && value && value.length <= LONGEST_NAME)
    .slice(0, MOST_PREFILLED);
  const controls = steps.flatMap(({ gui: { control, context } }) => [
    control && !isField(control) ? (control.name ?? "") : "",
    context?.kind === "dialog" ? context.text : "",
  ]);
  const address = [wordsOfUrl(last.gui.url), wordsOfUrl(url)].join(" ");
  const page = [...headings, address, ...prefilled.map(({ value }) => value)].join("\n");
  const shown = (last.screen?.lines ?? []).map(({ text }) => text).join("\n");
  const key = urlOf(last.gui.url)?.href.split("#")[0] ?? "";
  const rows = rowsIn(steps);
  if (rows.length)
    return rows.map(({ name, text, others }) => ({ key: `${key} ${name}`, name, own: text, page, others, shown: "" }));
  const lists = leads.flatMap(
    (lead) => rowOfRepeated(lead.gui.control, visible(lead)) ?? rowOfLabel(lead.gui.control, visible(lead)) ?? [],
  );
  const own = [...lists.map(({ name }) => name), ...new Set(controls)].join("\n");
  return [
    {
      key,
      name: headings.slice(0, 2).join(" · ") || address,
      untitled: headings.length === 0,
      own,
      page,
      others: lists.flatMap(({ others }) => others),
      shown,
    },
  ];
}
