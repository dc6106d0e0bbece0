import type { InferResponseType } from "hono/client";
import type { reviewApi } from "../room/review-store.ts";

export type ParcelPreview = Exclude<InferResponseType<typeof reviewApi.parcels.$post>, { refusals: unknown }>;
export type ParcelImage = ParcelPreview["images"][number];

/** Screenshots by their hashes in the workspace, so that the choice outlasts a switch of redaction. */
export type LeftOut = ReadonlySet<string>;

export const isLeftOut = ({ originals }: ParcelImage, leftOut: LeftOut): boolean =>
  originals.some((hash) => leftOut.has(hash));
