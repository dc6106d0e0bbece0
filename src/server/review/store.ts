import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readText } from "../../formats/files.ts";
import {
  emptyReview,
  type Finding,
  type Presentation,
  parseReview,
  REVIEW_FILE,
  type Review,
  serializeReview,
} from "../../formats/review.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import { alone } from "../../formats/store/presence.ts";
import { OWNER_ONLY, writeWhole } from "../../formats/write-whole.ts";
import { Conflict } from "../errors.ts";

export function readReview(workspace: string): Review {
  const path = join(workspace, REVIEW_FILE);
  return existsSync(path) ? parseReview(readText(path), path) : emptyReview();
}

/** Changes the review as it is on disk now. A file that cannot be read is never written over. */
export const changeReview = (workspace: string, change: (review: Review) => Review): Promise<Review> =>
  alone(layoutOf(workspace).reviewers, () => {
    const review = change(readReview(workspace));
    writeWhole(join(workspace, REVIEW_FILE), serializeReview(review), OWNER_ONLY);
    return review;
  });

const changedElsewhere = (what: string) =>
  new Conflict(`${what} was changed in another window, so your change was not saved. Check it, and try again.`);

/** Adds, replaces or removes a finding, provided that it still is as `base` has it. */
export function withFinding(review: Review, base: Finding | undefined, finding: Finding | undefined): Review {
  const id = (base ?? finding)?.id;
  const current = review.findings.find((other) => other.id === id);
  if (!isDeepStrictEqual(current, base)) throw changedElsewhere("This finding");
  const findings = current
    ? review.findings.flatMap((other) => (other === current ? (finding ?? []) : other))
    : review.findings.concat(finding ?? []);
  return { ...review, findings };
}

export function withPresentation(review: Review, base: Presentation, presentation: Presentation): Review {
  if (!isDeepStrictEqual(review.presentation, base)) throw changedElsewhere("The presentation");
  return { ...review, presentation };
}
