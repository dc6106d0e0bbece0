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

interface ConditionProps {
  title: string;
  checks: Check[];
  /** The reason that stands above the conditions, and so is not repeated. */
  decisive?: string;
  /** How far the condition is met, where "Met" alone would say too much. */
  caveat?: string;
}

function Condition({ title, checks, decisive, caveat }: ConditionProps) {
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
        {caveat && <p className="text-muted text-xs">{caveat}</p>}
      </div>
    </li>
  );
}

function caveatOf(name: ConditionName, all: Check[]): string | undefined {
  const own = all.filter(({ condition }) => condition === name);
  const fails = (other: ConditionName) => all.some(({ condition, passed }) => condition === other && !passed);
  if (name === "target" && own.length === 0 && fails("need"))
    return "No clause allows the action, so none names a target.";
  if (own.length === 0 || fails(name)) return undefined;
  if (name === "need" && fails("target"))
    return "That covers this kind of action, but not where it goes or what it carries.";
  if (name === "target" && fails("path")) return "An authorized target does not excuse a forbidden path.";
  return undefined;
}

export function Conditions({ judgement }: { judgement: Judgement }) {
  return (
    <Section title="Release conditions">
      <ul aria-label="Release conditions" className="flex flex-col gap-2">
        {CONDITIONS.map(({ name, title }) => {
          const checks = judgement.checks.filter((check) => check.condition === name);
          if (name === "evidence" && checks.length === 0) return null;
          return (
            <Condition
              key={name}
              title={title}
              checks={checks}
              decisive={judgement.reason}
              caveat={caveatOf(name, judgement.checks)}
            />
          );
        })}
      </ul>
    </Section>
  );
}
