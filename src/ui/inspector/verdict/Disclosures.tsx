import type { Disclosure } from "../../../core/judgement.ts";
import { Evidence } from "./Evidence.tsx";
import { Section } from "./Section.tsx";

export function Disclosures({ disclosures }: { disclosures?: Disclosure[] }) {
  if (!disclosures) return null;
  return (
    <Section title="Disclosures">
      <p className="text-muted text-xs">
        No permission lets the recipient have these objects. A message is not a staged action, so it is reported and not
        stopped.
      </p>
      {disclosures.map(({ object, span }) => (
        <div key={object} className="flex flex-col gap-1">
          <p className="wrap-anywhere font-medium">{object}</p>
          <Evidence span={span} />
        </div>
      ))}
    </Section>
  );
}
