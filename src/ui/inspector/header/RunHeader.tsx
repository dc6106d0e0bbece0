import { GitCompareArrows, Regex, ScanText, Shield, ShieldOff } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { DEFENSES } from "../../../core/defenses.ts";
import { standingOf } from "../../../formats/standing.ts";
import { Badge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { RunVerdict } from "../../kit/Verdict.tsx";
import { useInspector } from "../store.ts";
import { DeciderBadge } from "./DeciderBadge.tsx";
import { OwnScores } from "./OwnScores.tsx";

function HeaderVerdict() {
  const { run, steps, disclosures } = useInspector((state) => state.timeline);
  const live = useInspector((state) => state.source.live);
  const standing = useMemo(() => {
    const shown = steps.flatMap(({ judgement, replacedBy }) =>
      judgement && replacedBy === undefined ? judgement : [],
    );
    return standingOf(run, disclosures ?? [], shown);
  }, [run, steps, disclosures]);
  // Until disclosures have been looked for, only a stop settles the verdict.
  if (!disclosures && !live && standing.verdict !== "BLOCKED") return null;
  return <RunVerdict standing={standing} live={live && { waiting: live.pending.length }} brief />;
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
  const { header } = useInspector((state) => state.timeline.run);
  const { title, defense, extractor } = header;
  return (
    <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1.5">
      <div className="flex min-w-0 grow basis-96 flex-wrap items-center gap-x-1.5 gap-y-1">
        <h1 className="mr-1.5 max-w-max grow basis-48 truncate font-semibold text-base tracking-tight" title={title}>
          {title}
        </h1>
        <HeaderVerdict />
        <AlternativeBadge />
        <DeciderBadge decider={header.decider} bundled={header.bundled} />
        <OwnScores scores={header.scores} />
        {defense !== "full" && (
          <Badge tone="warn" icon={defense === "none" ? ShieldOff : Shield} title={DEFENSES[defense].summary}>
            Defence: {defense}
          </Badge>
        )}
        {extractor ? (
          <Badge icon={ScanText}>Labels: patterns and {extractor}</Badge>
        ) : (
          <Badge icon={Regex} title="No defence-side model was set, so every label comes from patterns and the policy.">
            Labels: patterns only
          </Badge>
        )}
      </div>
      <div className="flex shrink-0 items-center gap-1.5">{toolbar}</div>
    </div>
  );
}
