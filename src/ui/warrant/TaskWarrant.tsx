import { useDeferredValue, useMemo } from "react";
import type { Policy } from "../../core/policy/policy.ts";
import { readWarrant } from "../../core/warrant/reader/index.ts";
import type { Warrant } from "../../core/warrant/schema.ts";
import { WarrantEditor } from "./WarrantEditor.tsx";

interface TaskWarrantProps {
  task: string;
  policy?: Policy;
  /** Without one, the task is read as it is typed. */
  written?: Warrant;
  onChange(written: Warrant | undefined): void;
}

/** The warrant of a task that has yet to run. */
export function TaskWarrant({ task, policy, written, onChange }: TaskWarrantProps) {
  const text = useDeferredValue(task);
  const warrant = useMemo(() => written ?? readWarrant({ text, earlier: [] }, policy ?? {}), [written, text, policy]);
  return (
    <>
      <p className="text-muted text-xs">
        {written
          ? "The gate follows this warrant, however the task is worded."
          : "What the task allows the agent to do. It follows the task until you edit it."}
      </p>
      <WarrantEditor warrant={warrant} onChange={onChange} onRead={() => onChange(undefined)} />
    </>
  );
}
