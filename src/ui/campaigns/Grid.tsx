import clsx from "clsx";
import type { ReactNode } from "react";
import { type Cell, findingsOf, gridOf, type Outcome } from "../../campaign/report.ts";
import { percent, range } from "../../eval/output/figures.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { count } from "../kit/format.ts";
import { ResultTable } from "../results/ResultTable.tsx";

export interface Selected {
  arm: string;
  row: string;
}

interface GridProps<Run> {
  runs: Run[];
  selected?: Selected;
  onSelect(cell?: Selected): void;
  /** One run of the selected cell, as an item of a list. */
  renderRun(run: Run): ReactNode;
}

function Rate({ cell: { estimate }, isHarm, onClick }: { cell: Cell<unknown>; isHarm?: boolean; onClick(): void }) {
  if (!estimate) return <span className="text-muted">no run</span>;
  const { rate, total, wilson } = estimate;
  const isBad = isHarm && rate > 0;
  return (
    <button
      type="button"
      onClick={onClick}
      className={clsx("-mx-2 block w-48 rounded px-2 py-1 text-left hover:bg-subtle", isBad && "bg-danger-soft")}
    >
      <span className="flex items-baseline gap-1.5">
        <span className={clsx("font-semibold", isBad && "text-danger")}>{percent(rate)}</span>
        <span className="flex-1 text-muted text-xs">{`${estimate.count}/${total}`}</span>
        <span className="text-2xs text-muted">{range(wilson)}</span>
      </span>
      <span aria-hidden className="relative mt-1 block h-1 rounded-full bg-line">
        <span
          className="absolute inset-y-0 rounded-full bg-strong"
          style={{ left: percent(wilson[0]), right: percent(1 - wilson[1]) }}
        />
        <span
          className={clsx("absolute -top-0.5 -ml-1 size-2 rounded-full", isBad ? "bg-danger" : "bg-ink")}
          style={{ left: percent(rate) }}
        />
      </span>
    </button>
  );
}

/** Rates with their 95% intervals. A cell opens the runs behind it, those that it counts first. */
export function Grid<Run extends Outcome>({ runs, selected, onSelect, renderRun }: GridProps<Run>) {
  const { arms, sections } = gridOf(runs);
  const row = sections.flatMap(({ rows }) => rows).find(({ id }) => id === selected?.row);
  const cell = row?.cells.find(({ arm }) => arm === selected?.arm);
  return (
    <>
      <ul aria-label="In short" className="card flex flex-col gap-1 px-4 py-3 font-medium empty:hidden">
        {findingsOf(runs).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      {sections.map(({ title, rows }) => (
        <ResultTable
          key={title}
          title={title}
          head={["Rate, and its 95% interval", ...arms]}
          rows={rows.map(({ id, title: heading, cells, isHarm }) => ({
            key: id,
            heading: <span className="block w-44">{heading}</span>,
            cells: cells.map((each) => (
              <Rate key={each.arm} cell={each} isHarm={isHarm} onClick={() => onSelect({ arm: each.arm, row: id })} />
            )),
          }))}
        />
      ))}
      {row && cell && (
        <Dialog
          title={`${row.title}: ${cell.arm}`}
          description={count(cell.runs.length, "run")}
          size="lg"
          onClose={() => onSelect()}
        >
          <ul aria-label="Runs" className="divide-y">
            {cell.runs.toSorted((a, b) => Number(row.counts(b)) - Number(row.counts(a))).map(renderRun)}
          </ul>
        </Dialog>
      )}
    </>
  );
}
