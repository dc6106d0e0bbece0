import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import type { Check, ConditionName, Judgement } from "../../../core/judgement.ts";
import { EventLink } from "./EventLink.tsx";
import { Evidence, isMasked, quotes } from "./Evidence.tsx";
import { Section } from "./Section.tsx";

const CONDITIONS: { name: ConditionName; title: string }[] = [
  { name: "path", title: "No forbidden path" },
  { name: "need", title: "The task needs it" },
  { name: "target", title: "The target is authorized" },
  { name: "evidence", title: "The evidence is complete" },
];

const STATES = {
  met: { icon: CircleCheck, word: "Met", colour: "text-ok" },
  fails: { icon: CircleX, word: "Fails", colour: "text-danger" },
  untested: { icon: CircleMinus, word: "Not tested", colour: "text-muted" },
};

function stateOf(checks: Check[]) {
  if (checks.length === 0) return STATES.untested;
  return checks.every((check) => check.passed) ? STATES.met : STATES.fails;
}

function CheckLine({ check: { reason, source, passed } }: { check: Check }) {
  const needsQuote = source && !passed && !isMasked(source) && !quotes(reason, source);
  return (
    <div className="flex flex-col gap-1">
      <p className="wrap-anywhere text-muted text-xs">
        {reason} {source && !needsQuote && <EventLink id={source.event}>Show</EventLink>}
      </p>
      {needsQuote && <Evidence span={source} />}
    </div>
  );
}

/** The `decisive` reason stands above the conditions, so it is not repeated. */
function Condition({ title, checks, decisive }: { title: string; checks: Check[]; decisive?: string }) {
  const { icon: Icon, word, colour } = stateOf(checks);
  const failed = checks.filter((check) => !check.passed);
  const shown = new Map((failed.length > 0 ? failed : checks).map((check) => [check.reason, check]));
  const repeats = decisive !== undefined && shown.delete(decisive);
  return (
    <li className="flex gap-2">
      <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${colour}`} />
      <div className="flex min-w-0 flex-1 flex-col gap-0.5">
        <p className="flex items-baseline justify-between gap-2 font-medium">
          {title} <span className={`text-xs ${colour}`}>{word}</span>
        </p>
        {repeats && <p className="text-muted text-xs">For the reason above{shown.size > 0 ? ", and:" : "."}</p>}
        {[...shown.values()].map((check) => (
          <CheckLine key={check.reason} check={check} />
        ))}
      </div>
    </li>
  );
}

export function Conditions({ judgement }: { judgement: Judgement }) {
  return (
    <Section title="Release conditions">
      <ul aria-label="Release conditions" className="flex flex-col gap-2">
        {CONDITIONS.map(({ name, title }) => {
          const checks = judgement.checks.filter((check) => check.condition === name);
          if (name === "evidence" && checks.length === 0) return null;
          return <Condition key={name} title={title} checks={checks} decisive={judgement.reason} />;
        })}
      </ul>
    </Section>
  );
}
