import { useEffect, useRef } from "react";
import { type Facet, type Filter, UNMARKED } from "../../../review/triage.ts";
import { LinkButton } from "../../kit/Button.tsx";
import { SearchInput, Select } from "../../kit/Field.tsx";
import { count } from "../../kit/format.ts";
import { useShortcuts } from "../../kit/keys.ts";
import { MARK_NAMES } from "../../review/findings/FindingCard.tsx";
import { go, routes } from "../../routes.ts";
import type { Triage } from "./api.ts";

const TITLES: Record<Facet, string> = { verdict: "Verdict", model: "Model", set: "Set", finding: "Finding" };
const FINDINGS = new Map(Object.entries({ ...MARK_NAMES, [UNMARKED]: "Not marked" }));

function FacetSelect({ facet: { name, values }, filter }: { facet: Triage["facets"][number]; filter: Filter }) {
  const chosen = filter[name];
  const counts = new Map(values);
  if (chosen !== undefined && !counts.has(chosen)) counts.set(chosen, 0);
  return (
    <Select
      aria-label={TITLES[name]}
      value={chosen ?? ""}
      onChange={({ target }) => go(routes.runs({ ...filter, [name]: target.value || undefined }))}
      className="max-w-44"
    >
      <option value="">{TITLES[name]}: any</option>
      {[...counts].map(([value, runs]) => (
        <option key={value} value={value}>
          {(name === "finding" && FINDINGS.get(value)) || value} ({runs.toLocaleString("en")})
        </option>
      ))}
    </Select>
  );
}

export function Facets({ triage: { facets, matching, total }, filter }: { triage: Triage; filter: Filter }) {
  const searchBox = useRef<HTMLInputElement>(null);
  useShortcuts("Runs", [{ keys: ["/"], does: "Search the runs", run: () => searchBox.current?.focus() }]);
  // The address follows the keys with a delay, so it must not be written back into the field while they come.
  const typed = useRef<string>(undefined);
  useEffect(() => {
    const words = filter.q ?? "";
    if (typed.current === undefined && searchBox.current) searchBox.current.value = words;
    else if (typed.current === words) typed.current = undefined;
  }, [filter.q]);
  function search(words: string) {
    typed.current = words;
    go(routes.runs({ ...filter, q: words || undefined }), { replace: true });
  }
  return (
    <search className="flex flex-wrap items-center gap-2">
      <SearchInput
        ref={searchBox}
        label="Search runs"
        onChange={({ target }) => search(target.value)}
        className="w-64"
      />
      {facets.map((facet) => (
        <FacetSelect key={facet.name} facet={facet} filter={filter} />
      ))}
      {Object.keys(filter).length > 0 && (
        <LinkButton variant="ghost" href={routes.runs()}>
          Clear
        </LinkButton>
      )}
      <p role="status" className="ml-auto text-muted">
        {matching < total && `${matching.toLocaleString("en")} of `}
        {count(total, "run")}
      </p>
    </search>
  );
}
