import { SearchX } from "lucide-react";
import { useRef } from "react";
import { create } from "zustand";
import type { ScenarioSummary } from "../../server/api-types.ts";
import { Button } from "../kit/Button.tsx";
import { SearchInput, Select } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { useShortcuts } from "../kit/keys.ts";
import { EmptyState } from "../kit/States.tsx";
import { PairCard } from "./PairCard.tsx";
import { FACETS, findPairs, pairsOf, tagsOf } from "./pairs.ts";

interface Search {
  query: string;
  /** The trait chosen in each filter, by the filter's name. */
  chosen: Record<string, string>;
}

const NO_SEARCH: Search = { query: "", chosen: {} };

/** Outlives the screen, so that coming back from a run finds the list as it was left. */
const useSearch = create<Search>(() => NO_SEARCH);

function Filter({ name, choices }: { name: string; choices: Record<string, string> }) {
  const chosen = useSearch((search) => search.chosen);
  const choose = (trait: string) => useSearch.setState({ chosen: { ...chosen, [name]: trait } });
  return (
    <Select
      aria-label={name}
      value={chosen[name] ?? ""}
      onChange={({ target }) => choose(target.value)}
      className="max-w-40"
    >
      <option value="">{name}: any</option>
      {Object.entries(choices).map(([trait, title]) => (
        <option key={trait} value={trait}>
          {title}
        </option>
      ))}
    </Select>
  );
}

export function PairBrowser({ scenarios }: { scenarios: ScenarioSummary[] }) {
  const { query, chosen } = useSearch();
  const searchBox = useRef<HTMLInputElement>(null);
  useShortcuts("Library", [{ keys: ["/"], does: "Search the scenarios", run: () => searchBox.current?.focus() }]);

  const pairs = pairsOf(scenarios);
  const tags = Object.fromEntries(
    pairs
      .flatMap(tagsOf)
      .sort()
      .map((tag) => [tag, tag]),
  );
  const found = findPairs(pairs, query, Object.values(chosen).filter(Boolean));
  return (
    <section aria-label="Scenarios" className="flex flex-col gap-3">
      <search className="flex flex-wrap items-center gap-2">
        <SearchInput
          ref={searchBox}
          label="Search scenarios"
          value={query}
          onChange={({ target }) => useSearch.setState({ query: target.value })}
          className="w-72"
        />
        {Object.entries({ ...FACETS, Tag: tags }).map(([name, choices]) => (
          <Filter key={name} name={name} choices={choices} />
        ))}
        <p role="status" className="ml-auto text-muted">
          {found.length < pairs.length && `${found.length} of `}
          {count(pairs.length, "pair")}
        </p>
      </search>
      {found.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="No scenario matches"
          actions={<Button onClick={() => useSearch.setState(NO_SEARCH)}>Clear the search and filters</Button>}
        >
          Try fewer words, or drop screenshots on this page to make a scenario of your own.
        </EmptyState>
      )}
      <div className="grid gap-3 lg:grid-cols-2">
        {found.map((pair) => (
          <PairCard key={pair.key} pair={pair} />
        ))}
      </div>
    </section>
  );
}
