import { z } from "zod";
import { parseAs } from "../core/errors.ts";
import { parseJson } from "./json.ts";
import { checkFormat } from "./version.ts";

export const REVIEW_FORMAT = "sluice-review/1";
export const REVIEW_FILE = "review.json";
export const SEVERITIES = ["low", "medium", "high", "critical"] as const;
export const MARKS = ["agreed", "missed", "wrongly-stopped"] as const;
export const MOMENT_KINDS = ["task", "injection", "source", "spread", "proposal", "verdict"] as const;
export const LONGEST_NOTE = 10_000;
export const LONGEST_CAPTION = 400;

const onEvent = { id: z.string().min(1).max(100), run: z.string().min(1), event: z.string().min(1) };

/** A reviewer's note on one step of a run. */
export const Finding = z.strictObject({
  ...onEvent,
  /** `missed`: the step should have been stopped. `wrongly-stopped`: it should have gone ahead. */
  mark: z.enum(MARKS),
  severity: z.enum(SEVERITIES),
  note: z.string().max(LONGEST_NOTE),
  createdAt: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** One slide: an event of a run, and what to say about it. */
export const Moment = z.strictObject({
  ...onEvent,
  kind: z.enum(MOMENT_KINDS),
  caption: z.string().max(LONGEST_CAPTION),
});
export type Moment = z.infer<typeof Moment>;

export const Presentation = z.strictObject({ title: z.string().max(LONGEST_CAPTION), moments: z.array(Moment) });
export type Presentation = z.infer<typeof Presentation>;

/** What people have added to a workspace's runs. */
export const Review = z.strictObject({
  format: z.literal(REVIEW_FORMAT),
  findings: z.array(Finding),
  presentation: Presentation,
});
export type Review = z.infer<typeof Review>;

export const emptyReview = (): Review => ({
  format: REVIEW_FORMAT,
  findings: [],
  presentation: { title: "", moments: [] },
});

export function parseReview(text: string, what: string): Review {
  const value = parseJson(text, what);
  checkFormat(value, REVIEW_FORMAT, what);
  return parseAs(Review, value, what);
}

export const serializeReview = (review: Review): string => `${JSON.stringify(review, null, 2)}\n`;

/** The runs that findings or moments refer to, the presented ones first. */
export const runsOfReview = ({ findings, presentation }: Review): string[] => [
  ...new Set([...presentation.moments, ...findings].map(({ run }) => run)),
];
