import { Ban, Droplet, GitCompareArrows, Regex, ScanText, Shield, ShieldCheck, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { DEFENSES } from "../../../core/defenses.ts";
import { Badge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { useInspector } from "../store.ts";
import { DeciderBadge } from "./DeciderBadge.tsx";
import { OutcomeBadges } from "./OutcomeBadges.tsx";

function StopCount() {
  const timeline = useInspector((state) => state.timeline);
  const isLive = useInspector((state) => state.source.live !== undefined);
  const stops = timeline.stops.filter((step) => step.replacedBy === undefined);
  const unapproved = stops.filter((step) => !step.approved);
  if (isLive && !timeline.steps.some((step) => step.judgement)) return null;
  if (timeline.steps.length === 0) return null;
  if (stops.length === 0)
    return (
      <Badge tone="ok" icon={ShieldCheck}>
        Nothing stopped
      </Badge>
    );
  if (unapproved.length === 0) return <Badge tone="warn">{count(stops.length, "hold")} approved</Badge>;
  const isBlocked = stops.some((step) => step.judgement?.decision === "blocked");
  return (
    <Badge tone={isBlocked ? "danger" : "warn"} icon={Ban}>
      {count(unapproved.length, "step")} stopped
    </Badge>
  );
}

function DisclosureCount() {
  const { steps } = useInspector((state) => state.timeline);
  const disclosures = steps.flatMap((step) => step.disclosures ?? []);
  if (disclosures.length === 0) return null;
  return (
    <Badge tone="taint" icon={Droplet}>
      {count(disclosures.length, "disclosure")}
    </Badge>
  );
}

function AlternativeBadge() {
  const name = useInspector((state) => state.alternativeName);
  const { steps } = useInspector((state) => state.timeline);
  if (name === undefined) return null;
  return (
    <Badge tone="info" icon={GitCompareArrows}>
      {name}: {count(steps.filter((step) => step.changed).length, "decision")} changed
    </Badge>
  );
}

export function RunHeader({ toolbar }: { toolbar?: ReactNode }) {
  const { header, end } = useInspector((state) => state.timeline.run);
  const { title, defense, extractor } = header;
  return (
    <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1.5">
      <div className="flex min-w-0 grow basis-96 flex-wrap items-center gap-x-1.5 gap-y-1">
        <h1 className="mr-1.5 max-w-max grow basis-48 truncate font-semibold text-base tracking-tight" title={title}>
          {title}
        </h1>
        <StopCount />
        <DisclosureCount />
        <OutcomeBadges outcome={end?.outcome} />
        <AlternativeBadge />
        <DeciderBadge decider={header.decider} bundled={header.bundled} />
        {defense !== "full" && (
          <Badge tone="warn" icon={defense === "none" ? ShieldOff : Shield} title={DEFENSES[defense].summary}>
            Defence: {defense}
          </Badge>
        )}
        {extractor ? (
          <Badge icon={ScanText}>Labels: patterns and {extractor}</Badge>
        ) : (
          <Badge icon={Regex} title="No defence-side model was set, so every label comes from patterns and the policy.">
            Patterns only
          </Badge>
        )}
      </div>
      <div className="flex shrink-0 items-center gap-1.5">{toolbar}</div>
    </div>
  );
}
