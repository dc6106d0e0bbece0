import type { Judgement } from "../../../core/judgement.ts";
import { BEARING_LOOKS } from "../asked/looks.ts";
import { bearingsOf, spendingOf } from "../asked/terms.ts";
import { useInspector } from "../store.ts";
import { Section } from "./Section.tsx";

/** The part of the warrant that decided an action. */
export function Clauses({ judgement }: { judgement: Judgement }) {
  const timeline = useInspector((state) => state.timeline);
  const bearings = [...bearingsOf(timeline, judgement)];
  if (bearings.length === 0 && judgement.checks.some(({ rule, clause }) => rule === "not-asked" && !clause)) {
    return (
      <Section title="No clause covers it">
        <p className="text-muted text-xs">The warrant, under Asked, allows no action of this kind.</p>
      </Section>
    );
  }
  return bearings.map(([term, bearing]) => (
    <Section key={`${term.index} ${term.sentence}`} title={BEARING_LOOKS[bearing].title}>
      <div className="wrap-anywhere border-strong border-l-2 pl-2.5">
        <p className="font-medium">{term.sentence}</p>
        <p className="text-muted text-xs">
          {[term.quote && `From “${term.quote}”`, spendingOf(timeline, term, judgement.id)].filter(Boolean).join(" · ")}
        </p>
      </div>
    </Section>
  ));
}
