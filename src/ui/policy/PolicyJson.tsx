import clsx from "clsx";
import stringify from "json-stringify-pretty-compact";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { useId, useMemo, useRef, useState } from "react";
import { type Policy, policyHash } from "../../core/policy/policy.ts";
import { Button } from "../kit/Button.tsx";
import { type Finding, readPolicyText } from "./policy-json.ts";
import type { SectionProps } from "./Section.tsx";
import { keepUnfinished, useUnfinished } from "./unfinished.ts";

const LEAST_LINES = 12;

export function PolicyJson({ owner, policy, onChange }: SectionProps & { owner: string }) {
  const hash = policyHash(policy);
  const unfinished = useUnfinished()(owner);
  const [typed, setTyped] = useState<{ hash: string; text: string }>();
  /** The policy before the typing began. */
  const before = useRef<Policy>(undefined);
  const text = unfinished?.text ?? (typed?.hash === hash ? typed.text : stringify(policy, { maxLength: 72 }));
  const { policy: valid, findings } = useMemo(() => readPolicyText(text), [text]);
  const area = useRef<HTMLTextAreaElement>(null);
  const findingsId = useId();
  const lines = Array.from({ length: text.split("\n").length }, (_, index) => index + 1);

  function type(next: string) {
    const read = readPolicyText(next).policy;
    before.current ??= policy;
    setTyped(read && { hash: policyHash(read), text: next });
    keepUnfinished(owner, read ? undefined : { text: next, from: unfinished?.from ?? policyHash(before.current) });
    // The last keystroke that happened to be valid, such as the one letter left of a secret, was never meant.
    onChange(read ?? before.current);
  }

  function reveal({ offset, length }: Finding) {
    area.current?.focus();
    area.current?.setSelectionRange(offset, offset + length);
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex rounded-md border border-strong/70 bg-surface font-mono text-xs leading-5">
        <div aria-hidden className="select-none border-r py-2 text-right text-muted">
          {lines.map((line) => {
            const severity = findings.find((finding) => finding.line === line)?.severity;
            const look = { error: "bg-danger-soft text-danger", warning: "bg-warn-soft text-warn" };
            return (
              <div key={line} className={clsx("min-w-9 px-2", severity && ["font-bold", look[severity]])}>
                {line}
              </div>
            );
          })}
        </div>
        <textarea
          ref={area}
          aria-label="Policy as JSON"
          aria-invalid={!valid}
          aria-describedby={findingsId}
          value={text}
          rows={Math.max(lines.length + 1, LEAST_LINES)}
          wrap="off"
          spellCheck={false}
          onBlur={() => {
            before.current = undefined;
          }}
          onChange={(event) => type(event.target.value)}
          className="min-w-0 flex-1 resize-none overflow-y-hidden p-2"
        />
      </div>
      <div id={findingsId} role="status" className="sticky bottom-0 flex flex-col gap-1 bg-surface py-1 text-xs">
        {findings.map((finding) => {
          const Icon = finding.severity === "error" ? CircleAlert : TriangleAlert;
          return (
            <button
              key={`${finding.offset} ${finding.message}`}
              type="button"
              onClick={() => reveal(finding)}
              className={clsx("flex gap-1.5 text-left", finding.severity === "error" ? "text-danger" : "text-warn")}
            >
              <Icon aria-hidden className="mt-px size-3.5 shrink-0" />
              Line {finding.line}, {finding.message}
            </button>
          );
        })}
        {unfinished && (
          <div className="flex items-center gap-2">
            <p className="flex-1 text-muted">
              This text is kept in this browser. Until it is fixed, the policy stays as it was.{" "}
              {unfinished.from !== hash && (
                <b className="text-warn">
                  The policy has changed since you began. Fixing this text replaces that change.
                </b>
              )}
            </p>
            <Button size="sm" onClick={() => keepUnfinished(owner)}>
              Discard this text
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
