import { percentDecoded } from "../core/text/percent.ts";

const path = (...parts: (string | undefined)[]): string =>
  `#/${parts.flatMap((part) => (part === undefined ? [] : [encodeURIComponent(part)])).join("/")}`;

type Query = Record<string, string | undefined>;

function search(query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

/** The address of each screen, for an `href` or for `go`. */
export const routes = {
  library: () => path("library"),
  runs: (filter?: Query) => path("runs") + search(filter),
  run: (id: string, event?: string, query?: Query) => path("run", id, event) + search(query),
  compare: (left: string, right?: string) => path("compare", left, right),
  editor: (...parts: string[]) => path("editor", ...parts),
  results: (...parts: (string | undefined)[]) => path("results", ...parts),
  campaigns: (...parts: string[]) => path("campaigns", ...parts),
  review: (...parts: string[]) => path("review", ...parts),
};

/** What the shell gives a screen: the decoded parts of the address after the screen's name. */
export interface ScreenProps {
  parts: string[];
}

export function go(route: string, { replace = false } = {}): void {
  if (replace) location.replace(route);
  else location.assign(route);
}

export const partsOf = (hash: string): string[] =>
  hash
    .replace(/^#|\?.*/g, "")
    .split("/")
    .filter(Boolean)
    .map(percentDecoded);

export const queryOf = (hash: string): Record<string, string> =>
  Object.fromEntries(new URLSearchParams(/\?.*/.exec(hash)?.[0]));

export function onHashChange(notify: () => void): () => void {
  window.addEventListener("hashchange", notify);
  return () => window.removeEventListener("hashchange", notify);
}
