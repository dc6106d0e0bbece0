import { useEffect, useState } from "react";
import { counterpartsOf } from "../../../review/compare/counterparts.ts";
import { LinkButton } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Page } from "../../kit/Page.tsx";
import { ErrorState, Loading } from "../../kit/States.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { go, routes, type ScreenProps } from "../../routes.ts";
import { listRuns } from "../../runs/runs-api.ts";
import { useRun } from "../../runs/use-run.ts";
import { Comparison } from "./Comparison.tsx";
import { RunPicker } from "./RunPicker.tsx";

const Failure = ({ message }: { message: string }) => (
  <ErrorState
    title="These runs cannot be compared"
    message={message}
    actions={<LinkButton href={routes.runs()}>See all runs</LinkButton>}
  />
);

/** Goes straight to the run's closest counterpart, and asks only if it has none. */
function FindCounterpart({ id }: { id: string }) {
  const { data, error } = useAsync(listRuns);
  const run = data?.runs.find((listed) => listed.id === id);
  const [best] = run && data ? counterpartsOf(run, data.runs) : [];
  const closest = best?.relation && best.run.id;
  useEffect(() => {
    if (closest) go(routes.compare(id, closest), { replace: true });
  }, [id, closest]);
  if (error || (data && !run)) return <Failure message={error ?? `There is no run "${id}" in this workspace.`} />;
  if (!run || closest) return <Loading>Looking for a run to compare with…</Loading>;
  return (
    <Page title="Compare" description={`Choose a run to set beside “${run.title}”.`}>
      <RunPicker beside={run} onPick={(other) => go(routes.compare(id, other), { replace: true })} />
    </Page>
  );
}

function OpenComparison({ leftId, rightId }: { leftId: string; rightId: string }) {
  const left = useRun(leftId);
  const right = useRun(rightId);
  const [replacing, setReplacing] = useState<"left" | "right">();
  const problem = left.error ?? left.state?.error ?? right.error ?? right.state?.error;
  if (problem) return <Failure message={problem} />;
  if (!left.run || !right.run) return <Loading>Opening the runs…</Loading>;

  function replaceWith(id: string) {
    setReplacing(undefined);
    go(replacing === "left" ? routes.compare(id, rightId) : routes.compare(leftId, id));
  }
  return (
    <>
      <title>Compare · Sluice</title>
      <Comparison
        left={{ run: left.run, source: left.source, onReplace: () => setReplacing("left") }}
        right={{ run: right.run, source: right.source, onReplace: () => setReplacing("right") }}
      />
      {replacing && (
        <Dialog title="Choose another run" size="lg" onClose={() => setReplacing(undefined)}>
          <RunPicker beside={(replacing === "left" ? right.run : left.run).header} onPick={replaceWith} />
        </Dialog>
      )}
    </>
  );
}

export function CompareScreen({ parts: [left = "", right] }: ScreenProps) {
  if (right === undefined) return <FindCounterpart key={left} id={left} />;
  return <OpenComparison key={`${left}/${right}`} leftId={left} rightId={right} />;
}
