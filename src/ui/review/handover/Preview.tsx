import type { ReactNode } from "react";
import { TaintBadge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { Notice } from "../../kit/States.tsx";
import type { ParcelPreview } from "./parcel.ts";

function Warnings({ preview: { exposed, missing, drift } }: { preview: ParcelPreview }) {
  return (
    <>
      {exposed > 0 && <Notice tone="warn">{count(exposed, "protected value")} will leave in the clear.</Notice>}
      {missing > 0 && <Notice tone="warn">{count(missing, "screenshot")} could not be found in the workspace.</Notice>}
      {drift.map(({ run, event, before = "unjudged", after = "unjudged" }) => (
        <Notice key={`${run} ${event}`} tone="warn">
          With stand-ins, what-if judges {event} of {run} as {after}, not {before}. Its recorded decision stays.
        </Notice>
      ))}
    </>
  );
}

function StandIns({ preview: { standIns, unchecked, drift } }: { preview: ParcelPreview }) {
  if (standIns.length === 0) return <p className="text-muted">No protected value was found, so no text is changed.</p>;
  return (
    <section aria-label="Stand-ins">
      <h3 className="eyebrow mb-1">{count(standIns.length, "stand-in")}</h3>
      <p className="mb-2 text-muted">
        These made-up values replace the real ones. Sluice searched the result for the real ones, also in other
        encodings and spellings, and found none.
        {unchecked > 0 &&
          ` It could not search for ${count(unchecked, "short value")} that could be ordinary text. Those are replaced only where they stand alone or beside their field's name.`}
        {drift.length === 0 && " Every action is decided as before."} A value that is put in other words, or that
        nothing marks as protected, is not replaced.
      </p>
      <ul className="flex flex-col gap-1">
        {standIns.map(({ label, object, standIn }) => (
          <li key={standIn} className="flex items-center gap-2">
            <code className="truncate text-xs">{standIn}</code>
            <span className="ml-auto shrink-0 text-muted text-xs">{object}</span>
            <TaintBadge label={label} />
          </li>
        ))}
      </ul>
    </section>
  );
}

interface PreviewProps {
  preview: ParcelPreview;
  isRedacted: boolean;
  /** The screenshots. */
  children: ReactNode;
}

/** What will leave, as the server has prepared it. */
export function Preview({ preview, isRedacted, children }: PreviewProps) {
  const { runs, findings, moments } = preview;
  return (
    <div className="grid gap-6 md:grid-cols-[2fr_3fr]">
      <div className="flex min-w-0 flex-col gap-4">
        <Warnings preview={preview} />
        <section aria-label="Contents">
          <h3 className="eyebrow mb-1">
            {count(runs.length, "run")}, {count(findings, "finding")}, {count(moments, "moment")}
          </h3>
          <ul className="flex flex-col gap-2">
            {runs.map(({ id, title, task, events, modelCalls }) => (
              <li key={id} className="wrap-anywhere">
                <p className="font-semibold">{title}</p>
                <p className="line-clamp-3">{task}</p>
                <p className="text-muted text-xs">
                  {count(events, "event")}, {count(modelCalls, "model call")} and the policy
                </p>
              </li>
            ))}
          </ul>
        </section>
        {isRedacted && <StandIns preview={preview} />}
      </div>
      {children}
    </div>
  );
}
