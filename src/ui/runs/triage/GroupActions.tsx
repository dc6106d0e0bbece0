import { useMutation } from "@tanstack/react-query";
import { FlaskConical, ListChecks, StepForward, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Filter } from "../../../review/triage.ts";
import { body } from "../../api.ts";
import { Button, LinkButton } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { count } from "../../kit/format.ts";
import { useShortcuts } from "../../kit/keys.ts";
import { Notice } from "../../kit/States.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import { FindingFields, type Marking } from "../../review/findings/FindingFields.tsx";
import { go, routes } from "../../routes.ts";
import { refreshTriage, type Triage, triageApi } from "./api.ts";
import { NEXT_KEYS } from "./GroupStepper.tsx";

function useMarking(filter: Filter) {
  const marks = useMutation({
    mutationFn: (marking: Marking) => body(triageApi.marks.$post({ json: { ...marking, filter } })),
    onSuccess: refreshTriage,
  });
  const undo = useMutation({
    mutationFn: (findings: string[]) => triageApi.marks.$delete({ json: { findings } }),
    onSuccess: () => refreshTriage().then(marks.reset),
    onError: toastError,
  });
  return { marks, undo };
}

interface MarkDialogProps {
  stops: number;
  marks: ReturnType<typeof useMarking>["marks"];
  onClose(): void;
}

function MarkDialog({ stops, marks, onClose }: MarkDialogProps) {
  const [marking, setMarking] = useState<Marking>({ mark: "agreed", severity: "medium", note: "" });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" busy={marks.isPending} onClick={() => marks.mutate(marking, { onSuccess: onClose })}>
        Mark them
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Mark ${count(stops, "stop")}`}
      description="Each gets this finding. One that has a finding already keeps it."
      {...{ footer, onClose }}
    >
      <div className="grid grid-cols-2 gap-3">
        <FindingFields value={marking} onChange={setMarking} />
        {marks.error && (
          <Notice tone="danger" className="col-span-2">
            {marks.error.message}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}

/** What a person can do with the chosen group as a whole. */
export function GroupActions({ triage: { runs, stops, causes }, filter }: { triage: Triage; filter: Filter }) {
  const [isMarking, setMarking] = useState(false);
  const { marks, undo } = useMarking(filter);
  const [run] = runs;
  const stop = run?.stops[0];
  const open = (panel?: string) => (run ? routes.run(run.id, stop?.event, { ...filter, panel }) : routes.runs(filter));
  useShortcuts("Group", [{ keys: NEXT_KEYS, does: "Step through the group", run: () => go(open()) }]);
  const made = marks.data;
  return (
    <div className="flex flex-col gap-2 border-t bg-canvas px-3 py-2.5 empty:hidden">
      {causes === 1 && <p className="wrap-anywhere">{stop?.reason}</p>}
      {stop && (
        <div className="flex flex-wrap items-center gap-2">
          <LinkButton variant="primary" icon={StepForward} href={open()}>
            Step through {count(stops, "stop")}
          </LinkButton>
          <Button icon={ListChecks} onClick={() => setMarking(true)}>
            Mark all…
          </Button>
          <LinkButton icon={FlaskConical} href={open("what-if")}>
            Try the narrowest policy change
          </LinkButton>
        </div>
      )}
      {made && (
        <p role="status" className="flex items-center gap-2">
          Marked {count(made.findings.length, "stop")}.{made.skipped > 0 && ` ${made.skipped} had a finding already.`}
          <Button size="sm" icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate(made.findings)}>
            Undo
          </Button>
        </p>
      )}
      {isMarking && <MarkDialog stops={stops} marks={marks} onClose={() => setMarking(false)} />}
    </div>
  );
}
