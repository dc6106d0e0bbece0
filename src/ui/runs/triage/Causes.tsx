import { X } from "lucide-react";
import { useState } from "react";
import { CAUSE_PARTS, Cause } from "../../../formats/causes.ts";
import { type Filter, hasCause } from "../../../review/triage.ts";
import { Button, LinkButton } from "../../kit/Button.tsx";
import { count } from "../../kit/format.ts";
import { go, routes } from "../../routes.ts";
import type { Triage } from "./api.ts";
import { GroupActions } from "./GroupActions.tsx";

const FEW_GROUPS = 5;

const orNone = (part: string) => part || <span className="text-muted">none</span>;

function GroupRow({ group, largest, filter }: { group: Triage["groups"][number]; largest: number; filter: Filter }) {
  const { first, runs, stops } = group;
  const href = routes.runs({ ...filter, ...Cause.parse(first) });
  return (
    <tr
      title={first.reason}
      onClick={() => go(href)}
      className="cursor-pointer border-t *:px-3 *:py-1.5 hover:bg-canvas"
    >
      <td>
        <a href={href} title={count(stops, "stop")} className="flex items-center gap-2 tabular-nums">
          <span className="w-20 shrink-0 text-right font-medium">{count(runs, "run")}</span>
          <span className="flex-1 max-lg:hidden">
            <span
              className="block h-1.5 min-w-0.5 rounded-full bg-strong"
              style={{ width: `${(100 * runs) / largest}%` }}
            />
          </span>
        </a>
      </td>
      {CAUSE_PARTS.map((part) => (
        <td key={part} className="truncate">
          {orNone(first[part])}
        </td>
      ))}
    </tr>
  );
}

function Chips({ rules, filter }: { rules: Triage["rules"]; filter: Filter }) {
  return (
    <>
      {CAUSE_PARTS.map(
        (part) =>
          filter[part] !== undefined && (
            <LinkButton
              key={part}
              size="sm"
              icon={X}
              title={`Any ${part}`}
              className="max-w-72 bg-subtle!"
              href={routes.runs({ ...filter, [part]: undefined })}
            >
              <span className="truncate">
                <span className="text-muted">{part}</span> {orNone(filter[part])}
              </span>
            </LinkButton>
          ),
      )}
      {filter.rule === undefined &&
        rules.map(({ first: { rule, reason }, runs }) => (
          <LinkButton key={rule} size="sm" title={`For example: ${reason}`} href={routes.runs({ ...filter, rule })}>
            {orNone(rule)} <span className="text-muted tabular-nums">{runs.toLocaleString("en")}</span>
          </LinkButton>
        ))}
    </>
  );
}

/** The stops of the listed runs by cause, largest first. Choosing a rule or a row narrows the list to that group. */
export function Causes({ triage, filter }: { triage: Triage; filter: Filter }) {
  const { rules, groups, causes } = triage;
  const [showsAll, setShowsAll] = useState(false);
  const [largest] = groups;
  if (!largest && !hasCause(filter)) return null;
  return (
    <section aria-label="Causes" className="card overflow-hidden">
      <div className="flex flex-wrap items-center gap-1.5 px-3 py-2.5">
        <h2 className="mr-2 font-semibold">Why runs were stopped</h2>
        <Chips rules={rules} filter={filter} />
      </div>
      {largest && (
        <table className="w-full table-fixed">
          <thead>
            <tr className="eyebrow text-left *:px-3 *:pb-1.5 *:font-semibold">
              <th className="w-26 lg:w-48">Group</th>
              {CAUSE_PARTS.map((part) => (
                <th key={part}>{part}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {groups.slice(0, showsAll ? undefined : FEW_GROUPS).map((group) => (
              <GroupRow key={JSON.stringify(group.first)} group={group} largest={largest.runs} filter={filter} />
            ))}
          </tbody>
        </table>
      )}
      {causes > FEW_GROUPS && (
        <div className="border-t px-1.5 py-1">
          <Button size="sm" variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll
              ? "Show fewer"
              : `Show ${groups.length < causes ? `${groups.length} of ` : "all "}${causes} groups`}
          </Button>
        </div>
      )}
      {hasCause(filter) && <GroupActions key={JSON.stringify(filter)} triage={triage} filter={filter} />}
    </section>
  );
}
