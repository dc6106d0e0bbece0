export type Cell = string | number | boolean | undefined;

const CONTROL = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\ufffe\uffff]/gu;
export const oneLine = (text: string): string => text.replace(CONTROL, " ");

/** A spreadsheet runs a cell that opens with one of these signs, unless an apostrophe comes first. */
function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = oneLine(cell).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

export const csv = (rows: Cell[][]): string => rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
