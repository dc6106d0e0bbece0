import { type ReactNode, useState } from "react";
import { SearchInput } from "../../kit/Field.tsx";

export interface Choice {
  id: string;
  title: string;
  note: string;
  href: string;
}

interface PickerProps {
  /** What the search field is called. */
  search: string;
  /** Absent while they load. */
  choices?: Choice[];
  error?: string;
  /** What to do when there is nothing to choose. */
  empty: ReactNode;
}

const SHOWN = 100;

/** A short searchable list of links. */
export function Picker({ search, choices, error, empty }: PickerProps) {
  const [query, setQuery] = useState("");
  if (error) return <p className="text-danger">{error}</p>;
  if (!choices) return <p className="text-muted">Loading…</p>;
  if (!choices.length) return <p className="text-muted">{empty}</p>;
  const found = choices.filter(({ title, note }) =>
    `${title} ${note}`.toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <>
      <SearchInput label={search} value={query} onChange={({ target }) => setQuery(target.value)} />
      <ul className="-mx-2 max-h-[max(11.5rem,30vh)] overflow-y-auto">
        {found.slice(0, SHOWN).map(({ id, title, note, href }) => (
          <li key={id}>
            <a href={href} className="flex items-baseline gap-2 rounded-md px-2 py-1 -outline-offset-2 hover:bg-subtle">
              <span className="min-w-0 flex-1 truncate">{title}</span>
              <span className="shrink-0 text-muted text-xs">{note}</span>
            </a>
          </li>
        ))}
        {!found.length && <li className="px-2 py-1 text-muted">Nothing matches. Try fewer words.</li>}
        {found.length > SHOWN && (
          <li className="px-2 py-1 text-muted">Search to see the other {found.length - SHOWN}.</li>
        )}
      </ul>
    </>
  );
}
