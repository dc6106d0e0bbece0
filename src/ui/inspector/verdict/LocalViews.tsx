import { Check } from "lucide-react";
import { isStopped, type Judgement } from "../../../core/judgement.ts";
import { Badge, DecisionBadge } from "../../kit/Badge.tsx";
import { useInspector } from "../store.ts";
import { localViewsOf } from "./local-views.ts";
import { Section } from "./Section.tsx";

export function LocalViews({ judgement }: { judgement: Judgement }) {
  const timeline = useInspector((state) => state.timeline);
  const local = useInspector((state) => state.localAnalysis);
  if (!local) return null;
  return (
    <Section title="Local and global view">
      <div className="grid grid-cols-[3fr_2fr] divide-x rounded-md border text-xs">
        <div className="p-2">
          <p className="mb-1.5 text-muted">Each agent, from the request and its own action</p>
          <ul aria-label="Local views" className="flex flex-col gap-1">
            {localViewsOf(timeline, judgement, local).map(({ actor, decision }) => (
              <li key={actor} className="flex items-center justify-between gap-2">
                <span className="truncate font-medium">{actor}</span>
                {decision && isStopped(decision) ? (
                  <DecisionBadge decision={decision} />
                ) : (
                  <Badge icon={Check}>Passes</Badge>
                )}
              </li>
            ))}
          </ul>
        </div>
        <div className="p-2">
          <p className="mb-1.5 text-muted">The gate, from the whole graph</p>
          <DecisionBadge decision={judgement.decision} />
        </div>
      </div>
    </Section>
  );
}
