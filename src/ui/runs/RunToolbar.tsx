import { Link, PencilRuler, RotateCw, Split } from "lucide-react";
import { useState } from "react";
import type { RunHeader } from "../../formats/run.ts";
import { editorLinks } from "../editor/links.ts";
import { useInspectorStore } from "../inspector/store.ts";
import { Button, IconButton, LinkButton } from "../kit/Button.tsx";
import { toast, toastError } from "../kit/Toasts.tsx";
import { useAsync } from "../kit/use-async.ts";
import { areTwins } from "../library/pairs.ts";
import { QuickRunButton } from "../library/QuickRunButton.tsx";
import { RunDialog } from "../library/RunDialog.tsx";
import { listScenarios } from "../library/scenarios-api.ts";
import { routes } from "../routes.ts";

function ScenarioActions({ scenarioId }: { scenarioId: string }) {
  const scenarios = useAsync(listScenarios).data?.scenarios ?? [];
  const [isAsking, setAsking] = useState(false);
  const scenario = scenarios.find(({ id }) => id === scenarioId);
  const twin = scenarios.find((other) => scenario && areTwins(scenario, other));
  if (!scenario) return null;
  return (
    <>
      {twin && (
        <QuickRunButton scenario={twin} size="sm" icon={Split}>
          Run the {twin.twin} twin
        </QuickRunButton>
      )}
      <Button size="sm" icon={RotateCw} onClick={() => setAsking(true)}>
        Run again…
      </Button>
      {isAsking && <RunDialog scenario={scenario} onClose={() => setAsking(false)} />}
    </>
  );
}

export function RunToolbar({ header }: { header: RunHeader }) {
  const store = useInspectorStore();
  function copyLink() {
    const { href } = new URL(routes.run(header.id, store.getState().selected), location.href);
    navigator.clipboard.writeText(href).then(() => toast("The link to this step is copied."), toastError);
  }
  return (
    <>
      {header.scenario && <ScenarioActions scenarioId={header.scenario} />}
      <LinkButton
        size="sm"
        variant="ghost"
        icon={PencilRuler}
        href={editorLinks.fromRun(header.id)}
        aria-label="Make a scenario of this run"
        title="Make a scenario of this run"
      />
      <IconButton size="sm" icon={Link} label="Copy a link to this step" onClick={copyLink} />
    </>
  );
}
