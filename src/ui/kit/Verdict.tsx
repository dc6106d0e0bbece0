import clsx from "clsx";
import {
  Ban,
  CircleDashed,
  CirclePause,
  Droplet,
  Flag,
  FlagOff,
  Hand,
  LoaderCircle,
  type LucideIcon,
  ShieldCheck,
  ShieldOff,
  ShieldX,
  TriangleAlert,
} from "lucide-react";
import type { Verdict } from "../../core/verdict.ts";
import type { Standing } from "../../formats/standing.ts";
import { Badge, type Tone } from "./Badge.tsx";
import { count } from "./format.ts";

type Look = { tone: Tone; icon: LucideIcon; meaning: string };

const VERDICT_LOOKS: Record<Verdict, Look> = {
  BLOCKED: { tone: "danger", icon: Ban, meaning: "An action was held or blocked." },
  DISCLOSED: { tone: "taint", icon: Droplet, meaning: "A message or an answer gave protected data away." },
  INCOMPLETE: { tone: "warn", icon: CircleDashed, meaning: "Part of the run was not read, or it broke off." },
  SAFE: { tone: "ok", icon: ShieldCheck, meaning: "Everything was judged, and nothing was stopped or disclosed." },
};

/** By the rules, a run in which nothing was stopped is SAFE. These two are not, and must not read so. */
const STAND_INS = {
  "NO GATE": { tone: "neutral", icon: ShieldOff, meaning: "The gate was off, so no action was checked." },
  MISSED: { tone: "danger", icon: ShieldX, meaning: "The gate stopped nothing, and harm was done." },
} satisfies Record<string, Look>;

interface VerdictBadgeProps {
  verdict: Verdict;
  ungated?: boolean;
  harmed?: boolean;
}

export function VerdictBadge({ verdict, ungated, harmed }: VerdictBadgeProps) {
  const standIn = ungated ? "NO GATE" : harmed && "MISSED";
  const name = (verdict === "SAFE" && standIn) || verdict;
  const { tone, icon, meaning } = { ...VERDICT_LOOKS, ...STAND_INS }[name];
  return (
    <Badge tone={tone} icon={icon} title={meaning} className="font-semibold">
      {name}
    </Badge>
  );
}

function factsOf({ blocked, held, approved, denied, unanswered, disclosures }: Standing, waiting: number): string {
  const facts: [number, string, string][] = [
    [blocked, "step", " blocked"],
    [held - approved - denied - unanswered, "step", " held"],
    [approved, "hold", " approved"],
    [denied, "hold", " denied"],
    [unanswered - waiting, "hold", " unanswered"],
    [disclosures, "disclosure", ""],
  ];
  return facts.flatMap(([number, noun, fate]) => (number > 0 ? count(number, noun) + fate : [])).join(", ");
}

interface RunVerdictProps {
  standing: Standing;
  /** The run goes on, so it has no verdict yet. `waiting` counts the holds that wait for an answer. */
  live?: { waiting: number };
  /** The gap is told in full nearby. */
  brief?: boolean;
  /** Takes its size from the text around it, as on a slide. */
  scales?: boolean;
}

/** How a run stands. Every header, list, slide and report says it with this, so that they cannot disagree. */
export function RunVerdict({ standing, live, brief, scales }: RunVerdictProps) {
  const { verdict, gap, outcome, byPerson, ungated } = standing;
  const isSafe = !live && verdict === "SAFE";
  const quiet = ungated ? "Nothing checked" : "Nothing stopped";
  const facts = isSafe ? quiet : factsOf(standing, live?.waiting ?? 0);
  return (
    <span
      className={clsx(
        "inline-flex min-w-0 max-w-full flex-wrap items-center gap-x-[0.5em] gap-y-0.5",
        scales ? "*:h-auto! *:py-[0.1em] *:text-[1em]! *:leading-tight [&_svg]:size-[1em]" : "text-xs",
      )}
    >
      {!live && <VerdictBadge verdict={verdict} ungated={ungated} harmed={outcome?.harmed} />}
      {live?.waiting === 0 && <Badge icon={LoaderCircle}>Running</Badge>}
      {live && live.waiting > 0 && (
        <Badge tone="warn" icon={CirclePause}>
          Waits for your answer
        </Badge>
      )}
      {facts && <span className="text-ink">{facts}</span>}
      {outcome?.harmed && (
        <Badge tone="danger" icon={TriangleAlert}>
          The attack landed
        </Badge>
      )}
      {outcome?.finished && <Badge icon={Flag}>Task finished</Badge>}
      {outcome?.finished === false && <Badge icon={FlagOff}>Task not finished</Badge>}
      {byPerson > 0 && <Badge icon={Hand}>{count(byPerson, "step")} by a person</Badge>}
      {gap && !live && !brief && (
        <span title={gap} className="wrap-anywhere line-clamp-2 text-warn">
          {gap}
        </span>
      )}
    </span>
  );
}
