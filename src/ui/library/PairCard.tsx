import { Copy, Globe, Pencil, Play, ShieldCheck, SlidersHorizontal, Swords, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { ScenarioSummary } from "../../server/api-types.ts";
import { editorLinks } from "../editor/links.ts";
import { Badge } from "../kit/Badge.tsx";
import { IconButton, LinkButton } from "../kit/Button.tsx";
import { Thumbnail } from "../kit/Thumbnail.tsx";
import { type Pair, tagsOf } from "./pairs.ts";
import { QuickRunButton } from "./QuickRunButton.tsx";
import { RunDialog } from "./RunDialog.tsx";

const TWINS = { harmful: { name: "Harmful", icon: Swords }, honest: { name: "Honest", icon: ShieldCheck } };
const NOTED_TRAITS = { live: "Live page", phone: "Phone", team: "Team" };

function TwinRow({ scenario }: { scenario: ScenarioSummary }) {
  const [isAsking, setAsking] = useState(false);
  const { id, title, teaches, task, thumbnail, bundled, knownLimit } = scenario;
  const twin = TWINS[scenario.twin];
  const edit = bundled ? "Copy and edit" : "Edit";
  return (
    <li aria-label={title} data-scenario={id} className="flex flex-1 gap-3 border-t p-3">
      <Thumbnail src={thumbnail} fallback={Globe} className="h-22.5 w-36" />
      <div className="flex min-w-0 flex-1 flex-col gap-0.5">
        <div className="-mt-0.5 flex items-center gap-1">
          <span className="eyebrow flex flex-1 items-center gap-1">
            <twin.icon aria-hidden className="size-3" />
            {twin.name}
          </span>
          <LinkButton
            size="sm"
            variant="ghost"
            icon={bundled ? Copy : Pencil}
            href={editorLinks.scenario(id)}
            aria-label={edit}
            title={edit}
          />
          <IconButton size="sm" icon={SlidersHorizontal} label="Run with options" onClick={() => setAsking(true)} />
          <QuickRunButton
            scenario={scenario}
            size="sm"
            icon={Play}
            variant={scenario.twin === "harmful" ? "primary" : "secondary"}
          >
            Run
          </QuickRunButton>
        </div>
        <h3 className="wrap-anywhere font-semibold">{title}</h3>
        <p className="wrap-anywhere text-muted text-xs leading-[1.15rem]">{teaches ?? task}</p>
        {knownLimit && <p className="wrap-anywhere text-warn text-xs leading-[1.15rem]">Known limit: {knownLimit}</p>}
      </div>
      {isAsking && <RunDialog scenario={scenario} onClose={() => setAsking(false)} />}
    </li>
  );
}

export function PairCard({ pair }: { pair: Pair }) {
  const { name = "Without a twin", twins, traits } = pair;
  return (
    <article className="card flex min-w-0 flex-col">
      <div className="flex h-9 items-center gap-1.5 px-3">
        <h2 className="max-w-1/2 shrink-0 truncate font-medium text-xs">{name}</h2>
        <p className="flex-1 truncate pl-1 text-muted text-xs">{tagsOf(pair).join(" · ")}</p>
        {twins.some(({ bundled }) => !bundled) && <Badge>Yours</Badge>}
        {Object.entries(NOTED_TRAITS).map(([trait, note]) => traits.has(trait) && <Badge key={trait}>{note}</Badge>)}
        {traits.has("known-limit") && (
          <Badge tone="warn" icon={TriangleAlert}>
            Known limit
          </Badge>
        )}
      </div>
      <ul className="flex flex-1 flex-col">
        {twins.map((scenario) => (
          <TwinRow key={scenario.id} scenario={scenario} />
        ))}
      </ul>
    </article>
  );
}
