import type { ReactNode } from "react";
import { ScrollArea } from "../kit/ScrollArea.tsx";

export interface Row {
  key: string;
  heading: ReactNode;
  cells: ReactNode[];
}

export function ResultTable({ title, head, rows }: { title: string; head: string[]; rows: Row[] }) {
  if (rows.length === 0) return null;
  return (
    <div className="card min-w-0">
      <h2 className="px-4 pt-3 pb-1 font-semibold">{title}</h2>
      <ScrollArea label={title}>
        <table className="w-full tabular-nums">
          <thead>
            <tr>
              {head.map((name) => (
                <th key={name} scope="col" className="px-4 py-1.5 text-left font-medium text-muted text-xs">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ key, heading, cells }) => (
              <tr key={key} className="border-t">
                <th
                  scope="row"
                  className="sticky left-0 min-w-44 rounded-bl-lg bg-surface px-4 py-1.5 text-left font-normal"
                >
                  {heading}
                </th>
                {head.slice(1).map((column, index) => (
                  <td key={column} className="whitespace-nowrap px-4 py-1.5">
                    {cells[index]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </div>
  );
}
