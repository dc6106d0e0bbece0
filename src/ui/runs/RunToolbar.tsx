import { Link, PencilRuler, Split } from "lucide-react";
import type { RunHeader } from "../../formats/run.ts";
import { editorLinks } from "../editor/links.ts";
import { useInspector, useInspectorStore } from "../inspector/store.ts";
import { IconButton, LinkButton } from "../kit/Button.tsx";
import { toast, toastError } from "../kit/Toasts.tsx";
import { useAsync } from "../kit/use-async.ts";
import { areTwins } from "../library/pairs.ts";
import { QuickRunButton } from "../library/QuickRunButton.tsx";
import { listScenarios } from "../library/scenarios-api.ts";
import { routes } from "../routes.ts";
import { RunAgain } from "./RunAgain.tsx";

function RunTwin({ scenarioId }: { scenarioId: string }) {
  const scenarios = useAsync(listScenarios).data?.scenarios ?? [];
  const scenario = scenarios.find(({ id }) => id === scenarioId);
  const twin = scenarios.find((other) => scenario && areTwins(scenario, other));
  if (!twin) return null;
  return (
    <QuickRunButton scenario={twin} size="sm" icon={Split}>
      Run the {twin.twin} twin
    </QuickRunButton>
  );
}

/** It was started from a scenario of this workspace, or from an address, with one of Sluice's own deciders. */
const canRunAgain = ({ scenario, source = "", decider }: RunHeader): boolean =>
  decider.kind !== "import" && decider.kind !== "agent" && (scenario !== undefined || /^https?:/i.test(source));

function EditorLink({ header: { id, decider, world } }: { header: RunHeader }) {
  const name = "Make a scenario";
  const link = { size: "sm", icon: PencilRuler, href: editorLinks.fromRun(id) } as const;
  // Working a live page by hand is how a scenario is recorded, and this link is how the recording ends.
  if (decider.kind === "manual" && world === "live")
    return (
      <LinkButton {...link} variant="primary">
        {name}
      </LinkButton>
    );
  return <LinkButton {...link} variant="ghost" aria-label={name} title={name} />;
}

export function RunToolbar({ header }: { header: RunHeader }) {
  const store = useInspectorStore();
  const failure = useInspector(({ timeline: { run } }) => (run.decisions.length === 0 ? run.end?.failure : undefined));
  function copyLink() {
    const { href } = new URL(routes.run(header.id, store.getState().selected), location.href);
    navigator.clipboard.writeText(href).then(() => toast("The link to this step is copied."), toastError);
  }
  return (
    <>
      {header.scenario && <RunTwin scenarioId={header.scenario} />}
      {canRunAgain(header) && <RunAgain id={header.id} failure={failure} />}
      <EditorLink header={header} />
      <IconButton size="sm" icon={Link} label="Copy a link to this step" onClick={copyLink} />
    </>
  );
}
