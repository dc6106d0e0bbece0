import { useMemo } from "react";
import type { Finding } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import type { RunSource } from "../../inspector/source.ts";
import type { Tab } from "../../kit/Tabs.tsx";
import { useStepAddress } from "../../runs/use-step-address.ts";
import { FindingCard } from "../findings/FindingCard.tsx";
import { StepLink } from "../findings/StepLink.tsx";
import { ResumeButton } from "../present/ResumeButton.tsx";
import { ReviewInspector } from "../ReviewInspector.tsx";

function findingsPanels(findings: Finding[]): Tab[] {
  const content = (
    <div className="flex flex-col gap-2 p-3">
      {findings.map((finding) => (
        <FindingCard key={finding.id} finding={finding} place={<StepLink event={finding.event} />} />
      ))}
    </div>
  );
  return findings.length ? [{ id: "findings", title: "Findings", content }] : [];
}

interface ExportedRunProps {
  run: Run;
  source: RunSource;
  findings: Finding[];
  addressed?: string;
}

export function ExportedRun({ run, source, findings, addressed }: ExportedRunProps) {
  const { id } = run.header;
  const address = useStepAddress(id, addressed);
  const panels = useMemo(() => findingsPanels(findings.filter((finding) => finding.run === id)), [findings, id]);
  return <ReviewInspector run={run} source={source} {...address} panels={panels} toolbar={<ResumeButton />} />;
}
