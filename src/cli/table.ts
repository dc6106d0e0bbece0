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

export function printTable({ title, head, rows, byArm }: Table): void {
  const lines = [head, ...rows].map((cells) => cells.map(plain));
  const widths = head.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  print(colors.bold(title));
  for (const columns of byArm ? groupsOf(widths) : [[...head.keys()]]) {
    const padded = lines.map((cells) => columns.map((column) => cells[column]?.padEnd(widths[column] ?? 0)));
    const [heading, ...body] = padded.map((cells) => cells.join(GAP).trimEnd());
    print([colors.dim(heading), ...body, ""].join("\n"));
  }
}
