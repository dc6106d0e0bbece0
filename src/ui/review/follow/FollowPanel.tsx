import { useMemo, useState } from "react";
import { LEVELS } from "../../../core/policy/levels.ts";
import { sightingsOf } from "../../../review/follow/sightings.ts";
import { useInspector } from "../../inspector/store.ts";
import { Button } from "../../kit/Button.tsx";
import { SearchInput } from "../../kit/Field.tsx";
import { count } from "../../kit/format.ts";
import { Notice } from "../../kit/States.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { useQuestions, useQuestionsStore } from "../questions-store.ts";
import { useWork } from "../use-work.ts";
import { type Filters, labelsIn, passes } from "./filters.ts";
import { type Found, Hit } from "./Hit.tsx";
import { ValueChips } from "./ValueChips.tsx";

export const SEARCH_ID = "search-the-run";
const PAGE = 30;
const ALL_LEVELS = [0, 1, 2, 3, 4] as const;

function FilterFields({ filters, onChange }: { filters: Filters; onChange(filters: Filters): void }) {
  const timeline = useInspector((state) => state.timeline);
  const labels = useMemo(() => labelsIn(timeline), [timeline]);
  return (
    <div className="grid grid-cols-[5rem_3fr_2fr] gap-2">
      <ChoiceField
        label="Level"
        none="Any"
        options={ALL_LEVELS}
        nameOf={(level) => LEVELS[level].name}
        value={filters.level}
        onChange={(level) => onChange({ ...filters, level })}
      />
      <ChoiceField
        label="Label"
        none="Any"
        options={labels}
        value={filters.label}
        onChange={(label) => onChange({ ...filters, label })}
      />
      <ChoiceField
        label="Actor"
        none="Any"
        options={timeline.actors}
        value={filters.actor}
        onChange={(actor) => onChange({ ...filters, actor })}
      />
    </div>
  );
}

function Hits({ found }: { found: Found[] }) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      <ol aria-label="Found">
        {found.slice(0, limit).map(({ event, sighting }) => (
          <Hit key={`${event.id} ${sighting?.place.name} ${sighting?.start}`} event={event} sighting={sighting} />
        ))}
      </ol>
      {found.length > limit && (
        <Button size="sm" className="m-3" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}

export function FollowPanel() {
  const timeline = useInspector((state) => state.timeline);
  const store = useQuestionsStore();
  const sought = useQuestions((state) => state.sought);
  const [filters, setFilters] = useState<Filters>({});
  const { run } = timeline;
  const search = useMemo(() => (sought.text.trim() ? () => sightingsOf(run, sought) : undefined), [run, sought]);
  const { data: sightings, error, pending } = useWork(search);
  const isFiltered = Object.values(filters).some((value) => value !== undefined);

  const found = useMemo((): Found[] => {
    const steps = isFiltered && !search ? timeline.steps : [];
    const candidates: Found[] = sightings?.map((sighting) => ({ event: sighting.place.event, sighting })) ?? steps;
    return candidates.filter(({ event }) => passes(timeline, filters, event));
  }, [timeline, filters, isFiltered, search, sightings]);

  function status(): string {
    if (pending) return "Searching…";
    if (!search && !isFiltered)
      return "Choose a value, type, or select text anywhere and press /. Encoded forms are found too.";
    if (found.length === 0) return isFiltered ? "Nothing matches. Try fewer filters." : "It is nowhere in this run.";
    return search ? `${count(found.length, "place")}, in the order of the run` : count(found.length, "step");
  }
  return (
    <>
      <div className="flex flex-col gap-2 border-b p-3">
        <SearchInput
          id={SEARCH_ID}
          label="Search the run"
          value={sought.name === undefined ? sought.text : ""}
          onChange={({ target }) => store.setState({ sought: { text: target.value } })}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
        <ValueChips />
        <FilterFields filters={filters} onChange={setFilters} />
        <p role="status" className="text-muted text-xs">
          {status()}
        </p>
        {error && <Notice tone="danger">{error}</Notice>}
      </div>
      <Hits key={sought.text} found={found} />
    </>
  );
}
