import type { Review } from "../formats/review.ts";
import type { Run } from "../formats/run.ts";

/** The ids of the elements in which an exported page keeps its data, as JSON. */
export const PAGE_DATA = { handover: "sluice-handover", images: "sluice-images", campaign: "sluice-campaign" };

/** What leaves in an export, apart from the screenshots. */
export interface Handover {
  runs: Run[];
  review: Review;
  redacted: boolean;
}

export const imagesOf = (runs: Run[]): string[] => [
  ...new Set(runs.flatMap(({ events }) => events.flatMap(({ screen }) => screen?.image ?? []))),
];

export const handoverTitle = ({ runs, review }: Handover): string =>
  review.presentation.title || (runs.length === 1 && runs[0]?.header.title) || "Review";
