import { visibleRegions } from "../../../formats/paint/layers.ts";
import type { Draft } from "./draft.ts";
import { regionName } from "./regions.ts";

export interface MapLink {
  from: string;
  to: string;
  /** The controls that lead there. None means that only the recorded steps make this move. */
  controls: string[];
}

export function linksOf(draft: Draft): MapLink[] {
  const links: MapLink[] = [];
  const link = (from: string, to: string): MapLink => {
    const known = links.find((other) => other.from === from && other.to === to);
    if (known) return known;
    const added = { from, to, controls: [] };
    links.push(added);
    return added;
  };
  for (const screen of draft.screens)
    for (const region of visibleRegions(screen))
      if (region.goto) link(screen.id, region.goto).controls.push(regionName(region));
  draft.steps.forEach(({ screen }, index) => {
    const previous = draft.steps[index - 1]?.screen;
    if (previous && screen && previous !== screen) link(previous, screen);
  });
  return links;
}

/** The screens in columns, by their distance from the first. One that nothing leads to starts a column of its own. */
export function columnsOf(draft: Draft, links: MapLink[]): string[][] {
  const columns: string[][] = [];
  const placed = new Set<string>();
  for (const { id } of draft.screens) {
    let column = placed.has(id) ? [] : [id];
    while (column.length) {
      columns.push(column);
      for (const screen of column) placed.add(screen);
      const next = links.filter(({ from, to }) => placed.has(from) && !placed.has(to));
      column = [...new Set(next.map(({ to }) => to))];
    }
  }
  return columns;
}
