import { percentDecoded } from "../core/text/percent.ts";

const path = (...parts: (string | undefined)[]): string =>
  `#/${parts.flatMap((part) => (part === undefined ? [] : [encodeURIComponent(part)])).join("/")}`;

/** The address of each screen, for an `href` or for `go`. */
export const routes = {
  library: () => path("library"),
  runs: () => path("runs"),
  run: (id: string, event?: string) => path("run", id, event),
  compare: (left: string, right?: string) => path("compare", left, right),
  editor: (...parts: string[]) => path("editor", ...parts),
  results: (...parts: string[]) => path("results", ...parts),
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
  hash.replace(/^#/, "").split("/").filter(Boolean).map(percentDecoded);

export function onHashChange(notify: () => void): () => void {
  window.addEventListener("hashchange", notify);
  return () => window.removeEventListener("hashchange", notify);
}
