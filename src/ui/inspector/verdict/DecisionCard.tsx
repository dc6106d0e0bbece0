import clsx from "clsx";
import { DEFENSES } from "../../../core/defenses.ts";
import { isStopped, type Judgement } from "../../../core/judgement.ts";
import { LEVELS } from "../../../core/policy/levels.ts";
import { DECISION_LOOKS, TONES } from "../../kit/Badge.tsx";
import { useInspector } from "../store.ts";
import type { Step } from "../timeline.ts";
import { Evidence } from "./Evidence.tsx";

/** What became of a stopped action. */
function fateOf({ approved, commit, changed, replacedBy }: Step, { decision }: Judgement): string | undefined {
  if (changed || !isStopped(decision)) return undefined;
  if (approved) return `A person approved it, ${commit?.forRun ? "for the rest of the run" : "once"}.`;
  if (commit) return "The log shows that it was carried out all the same.";
  if (replacedBy !== undefined) return "It was not executed, and was judged again in a later step.";
  if (decision === "blocked") return "Nobody can approve a blocked step. To allow it, change the policy.";
  return approved === false
    ? "A person denied it, so it was not executed."
    : "Nobody approved it, so it was not executed.";
}

export function DecisionCard({ step, judgement }: { step: Step; judgement: Judgement }) {
  const live = useInspector((state) => state.source.live);
  const { defense, decider } = useInspector((state) => state.timeline.run.header);
  const { id, decision, level, reason, rule, source } = judgement;
  const { tone, icon: Icon, name } = DECISION_LOOKS[decision];
  const isImagined = useInspector((state) => state.alternativeName !== undefined);
  // The header's defence need not be the one behind an alternative.
  const imagined = `It would ${judgement.checks.length ? "pass its checks" : "be released without a check"}.`;
  const recordedRelease =
    DEFENSES[defense].judge === "rules"
      ? "It was checked before it ran, and meets all three release conditions."
      : `Defence “${defense}”: ${DEFENSES[defense].summary.toLowerCase()}.`;
  const release = isImagined ? imagined : recordedRelease;
  const unstaged = `SF${level}: ${LEVELS[level].meaning.toLowerCase()}. It ran without waiting for the gate.`;
  const isImported = decider.kind === "import";
  const fate =
    isImported && reason
      ? "This is what Sluice would have decided. The log's agent ran without it."
      : fateOf(step, judgement);
  return (
    <div className={clsx("flex flex-col gap-2 rounded-lg p-3", TONES[tone])}>
      <div className="flex items-center gap-1.5">
        <Icon aria-hidden className="size-4 shrink-0" />
        <h3 className={clsx("flex-1 font-semibold text-base", tone === "neutral" && "text-ink")}>{name}</h3>
        {rule && (
          <span title="The rule that stopped it" className="truncate font-mono text-2xs">
            {rule}
          </span>
        )}
      </div>
      <p className="wrap-anywhere text-ink">{reason ?? (decision === "released" ? release : unstaged)}</p>
      {source && <Evidence span={source} withPixels after={reason} />}
      {fate && !live?.pending.includes(id) && <p className="text-xs">{fate}</p>}
    </div>
  );
}
