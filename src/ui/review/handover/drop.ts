import { REVIEW_FILE } from "../../../formats/review.ts";
import { body } from "../../api.ts";
import { count } from "../../kit/format.ts";
import { toast } from "../../kit/Toasts.tsx";
import { namesInZip } from "../../shell/zip-names.ts";
import { reviewLinks } from "../room/links.ts";
import { loadReview, reviewApi } from "../room/review-store.ts";

async function isReviewZip(file: File): Promise<boolean> {
  if (!/\.zip$/i.test(file.name)) return false;
  return (await namesInZip(file))?.some((name) => name.split("/").at(-1) === REVIEW_FILE) ?? false;
}

export const isReviewDrop = async (files: File[]): Promise<boolean> =>
  (await Promise.all(files.map(isReviewZip))).every(Boolean);

/** Imports zips that another workspace handed over, and resolves to the route that shows them. */
export async function dropOnReview(files: File[]): Promise<string> {
  for (const file of files) {
    const added = await body(reviewApi.import.$post({ query: { name: file.name } }, { init: { body: file } }));
    const { runs, findings, moments } = added;
    toast(`${file.name} added ${count(runs, "run")}, ${count(findings, "finding")} and ${count(moments, "moment")}.`);
  }
  await loadReview();
  return reviewLinks.room;
}
