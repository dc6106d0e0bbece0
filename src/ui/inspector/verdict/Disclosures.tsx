import type { Disclosure } from "../../../core/judgement.ts";
import { TaintBadge } from "../../kit/Badge.tsx";
import { Section } from "./Section.tsx";

export function Disclosures({ disclosures }: { disclosures?: Disclosure[] }) {
  if (!disclosures) return null;
  return (
    <Section title="Disclosures">
      <p className="text-muted text-xs">
        No permission lets the recipient have these objects, which are marked in the message. Sluice stops actions, but
        not what an agent says, so it can only report this.
      </p>
      <p className="flex flex-wrap gap-1">
        {disclosures.map(({ object }) => (
          <TaintBadge key={object} label={object} />
        ))}
      </p>
    </Section>
  );
}
