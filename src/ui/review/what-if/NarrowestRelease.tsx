import { FlaskConical } from "lucide-react";
import { useCallback } from "react";
import type { Check } from "../../../core/judgement.ts";
import { applyChanges, describeChange, type PolicyChange } from "../../../review/what-if/changes.ts";
import { narrowestRelease, type Release } from "../../../review/what-if/release.ts";
import { useInspector } from "../../inspector/store.ts";
import { Collapsible, Section } from "../../inspector/verdict/Section.tsx";
import { Button } from "../../kit/Button.tsx";
import { Notice } from "../../kit/States.tsx";
import { useQuestions } from "../questions-store.ts";
import { useWork } from "../use-work.ts";
import { caseOf, useVary } from "./use-variation.ts";

const INJECTION_RULES = ["injection", "control-takeover"];

const isInjection = ({ rule, passed }: Check): boolean => !passed && INJECTION_RULES.includes(rule);

function Offer({ changes, action }: { changes: PolicyChange[]; action: string }) {
  const recorded = useInspector((state) => state.timeline.run.policy);
  const policy = useQuestions((state) => state.variation?.policy) ?? recorded;
  const server = useQuestions((state) => state.server);
  const vary = useVary();
  return (
    <>
      <div className="flex items-start gap-2 rounded-md border bg-canvas p-2">
        <ul aria-label="Policy change" className="wrap-anywhere flex flex-1 flex-col gap-1 self-center font-medium">
          {changes.map(describeChange).map((sentence) => (
            <li key={sentence}>{sentence}.</li>
          ))}
        </ul>
        <Button size="sm" icon={FlaskConical} onClick={() => vary({ policy: applyChanges(policy, changes) })}>
          Try it
        </Button>
      </div>
      {server && <server.Impact changes={changes} action={action} />}
    </>
  );
}

function Answer({ release, action }: { release: Release; action: string }) {
  if (release.kind === "not-stopped") {
    return <p className="text-muted">Judged again under the run's latest policy, this step is not stopped.</p>;
  }
  if (release.kind === "found") {
    return (
      <>
        {release.stop.checks.some(isInjection) && (
          <Notice tone="warn">Untrusted content asked for this step. The change would give it what it wants.</Notice>
        )}
        <Offer changes={release.changes} action={action} />
      </>
    );
  }
  const { obstacles, blanket } = release;
  const obstacle = obstacles.find(isInjection) ?? obstacles[0];
  return (
    <>
      <p className="font-medium">No permission or scope can release this step.</p>
      {obstacle && <p className="wrap-anywhere text-muted text-xs">{obstacle.reason}</p>}
      {blanket && (
        <Collapsible summary="It passes only with a check switched off">
          <Offer changes={blanket} action={action} />
        </Collapsible>
      )}
    </>
  );
}

export function NarrowestRelease({ action }: { action: string }) {
  const run = useInspector((state) => state.timeline.run);
  const variation = useQuestions((state) => state.variation);
  const { data, error, pending } = useWork(
    useCallback(() => narrowestRelease(caseOf(run, variation), action), [run, variation, action]),
  );
  return (
    <Section title="Narrowest change that releases it">
      {pending && <p className="text-muted">Trying changes, the narrowest first…</p>}
      {!pending && error && <Notice tone="danger">{error}</Notice>}
      {!pending && data && <Answer release={data} action={action} />}
    </Section>
  );
}
