import { ChevronDown, ChevronUp, Split } from "lucide-react";
import { useMemo, useState } from "react";
import { Policy, policyHash } from "../../../core/policy/policy.ts";
import type { Run } from "../../../formats/run.ts";
import type { RunSource } from "../../inspector/source.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { RowList } from "./RowList.tsx";
import { differs, partsWays, type Row, rowsOf } from "./rows.ts";
import { Side } from "./Side.tsx";

export interface Compared {
  run: Run;
  source: RunSource;
  onReplace(): void;
}

const policyDifferences = (a: Policy, b: Policy): string[] =>
  Policy.keyof().options.filter((part) => policyHash({ [part]: a[part] }) !== policyHash({ [part]: b[part] }));

export function Comparison({ left, right }: { left: Compared; right: Compared }) {
  const rows = useMemo(() => rowsOf(left.run, right.run), [left.run, right.run]);
  const policyParts = useMemo(() => policyDifferences(left.run.policy, right.run.policy), [left.run, right.run]);
  const [chosen, setChosen] = useState<number>();
  const selected = chosen ?? Math.max(0, rows.findIndex(differs));
  const row = rows[selected];
  const different = rows.filter(differs).length;

  const goTo = (index: number) => index >= 0 && index < rows.length && setChosen(index);
  const nextWhere = (test: (row: Row) => boolean) => rows.findIndex((other, index) => index > selected && test(other));
  const next = nextWhere(differs);
  const previous = rows.findLastIndex((other, index) => index < selected && differs(other));
  const nextParting = nextWhere(partsWays);
  const parting = nextParting < 0 ? rows.findIndex(partsWays) : nextParting;
  useShortcuts("Comparison", [
    { keys: ["ArrowRight", "ArrowDown"], does: "Next step", run: () => goTo(selected + 1) },
    { keys: ["ArrowLeft", "ArrowUp"], does: "Previous step", run: () => goTo(selected - 1) },
    { keys: ["n"], does: "Next difference", run: () => goTo(next) },
    { keys: ["p"], does: "Previous difference", run: () => goTo(previous) },
    { keys: ["d"], does: "Next stop that differs", run: () => goTo(parting) },
  ]);

  return (
    <div className="grid h-full min-w-176 grid-cols-[minmax(14rem,23%)_1fr_1fr] grid-rows-[100%] bg-surface">
      <div className="flex min-h-0 flex-col">
        <div className="flex flex-col gap-1 border-b px-3 py-2">
          <div className="flex items-center gap-0.5">
            <h1 className="flex-1 font-semibold text-base tracking-tight">Compare</h1>
            <IconButton
              size="sm"
              icon={ChevronUp}
              label="Previous difference"
              disabled={previous < 0}
              onClick={() => goTo(previous)}
            />
            <IconButton
              size="sm"
              icon={ChevronDown}
              label="Next difference"
              disabled={next < 0}
              onClick={() => goTo(next)}
            />
          </div>
          <p role="status" className="text-muted text-xs">
            {different ? `Differences in ${different} of ${rows.length} steps.` : "No step differs."}
            {policyParts.length > 0 && ` The policies differ in ${policyParts.join(", ")}.`}
          </p>
          {parting >= 0 && (
            <Button size="sm" icon={Split} className="self-start" onClick={() => goTo(parting)}>
              Go to a stop that differs
            </Button>
          )}
        </div>
        <RowList rows={rows} selected={selected} onSelect={setChosen} />
      </div>
      <Side name="A" {...left} own={row?.left} other={row?.right} />
      <Side name="B" {...right} own={row?.right} other={row?.left} />
    </div>
  );
}
