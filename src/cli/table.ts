import colors from "picocolors";
import type { Table } from "../eval/output/tables.ts";
import { plain, print } from "./terminal.ts";

const GAP = "   ";
const PIPED_WIDTH = 132;

/** Groups of columns that each fit the terminal, beside the first column. */
function groupsOf(widths: number[]): number[][] {
  const room = process.stdout.columns ?? PIPED_WIDTH;
  const widthOf = (columns: number[]) => columns.reduce((sum, column) => sum + (widths[column] ?? 0) + GAP.length, 0);
  const groups: number[][] = [];
  for (let column = 1; column < widths.length; column++) {
    const last = groups.at(-1);
    if (last && widthOf([...last, column]) <= room) last.push(column);
    else groups.push([0, column]);
  }
  return groups;
}

const widthsOf = (lines: string[][]): number[] =>
  (lines[0] ?? []).map((_, column) => lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0));

export function alignedLines(lines: string[][]): string[] {
  const widths = widthsOf(lines);
  return lines.map((cells) =>
    cells
      .map((cell, column) => plain(cell).padEnd(widths[column] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

export function printTable({ title, head, rows, byArm }: Table): void {
  const lines = [head, ...rows];
  print(colors.bold(title));
  for (const columns of byArm ? groupsOf(widthsOf(lines)) : [[...head.keys()]]) {
    const [heading, ...body] = alignedLines(lines.map((cells) => columns.map((column) => cells[column] ?? "")));
    print([colors.dim(heading), ...body, ""].join("\n"));
  }
}
