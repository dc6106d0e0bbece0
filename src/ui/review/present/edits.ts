import type { Moment, Presentation } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import { draftMoments } from "../../../review/moments.ts";
import { addToPresentation } from "../room/review-store.ts";

export function moved(presentation: Presentation, id: string, by: 1 | -1): Presentation {
  const from = presentation.moments.findIndex((moment) => moment.id === id);
  const moments = presentation.moments.slice();
  if (from < 0 || !moments[from + by]) return presentation;
  moments.splice(from + by, 0, ...moments.splice(from, 1));
  return { ...presentation, moments };
}

export const withMoment = (presentation: Presentation, id: string, change: Partial<Moment>): Presentation => ({
  ...presentation,
  moments: presentation.moments.map((moment) => (moment.id === id ? { ...moment, ...change } : moment)),
});

export const withoutMoment = (presentation: Presentation, id: string): Presentation => ({
  ...presentation,
  moments: presentation.moments.filter((moment) => moment.id !== id),
});

/** Drafts a run's moments, unless the presentation already tells its story. Resolves to the place of the first. */
export async function presentRun(run: Run): Promise<number> {
  let index = 0;
  await addToPresentation((presentation) => {
    const { moments } = presentation;
    const told = moments.findIndex((moment) => moment.run === run.header.id && moment.kind === "task");
    index = told < 0 ? moments.length : told;
    return told < 0 ? { ...presentation, moments: [...moments, ...draftMoments(run)] } : presentation;
  });
  return index;
}
