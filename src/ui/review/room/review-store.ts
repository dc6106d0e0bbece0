import { useEffect } from "react";
import { create } from "zustand";
import { messageOf } from "../../../core/errors.ts";
import type { Finding, Presentation, Review } from "../../../formats/review.ts";
import type { ReviewRoutes } from "../../../server/routes/review.ts";
import { apiClient, body } from "../../api.ts";

export const REVIEW_API = "/api/review";
export const reviewApi = apiClient<ReviewRoutes>(REVIEW_API);

const useStored = create<{ review?: Review; error?: string }>(() => ({}));

let lastRequest: Promise<unknown> = Promise.resolve();

/** One request at a time, so that each change starts from the answer to the one before. */
function inTurn(ask: () => Promise<Review>): Promise<void> {
  const turn = lastRequest.then(async () => useStored.setState({ review: await ask(), error: undefined }));
  lastRequest = turn.catch(() => undefined);
  return turn;
}

const fetchReview = () => body(reviewApi.index.$get());

export const loadReview = (): Promise<void> =>
  inTurn(fetchReview).catch((error) => useStored.setState({ error: messageOf(error) }));

/** A refused change is followed by what is stored now, so that the next try can succeed. */
async function change(ask: () => Promise<Review>): Promise<void> {
  try {
    await inTurn(ask);
  } catch (error) {
    await loadReview();
    throw error;
  }
}

/** Adds a finding (no `base`), replaces one, or removes one (no `finding`). */
export const saveFinding = (json: { base?: Finding; finding?: Finding }): Promise<void> =>
  change(() => body(reviewApi.finding.$put({ json })));

export const changePresentation = (edit: (presentation: Presentation) => Presentation): Promise<void> =>
  change(async () => {
    const { presentation: base } = useStored.getState().review ?? (await fetchReview());
    return body(reviewApi.presentation.$put({ json: { base, presentation: edit(base) } }));
  });

/** An addition overwrites nothing, so it starts from what another window has stored meanwhile. */
export const addToPresentation = (add: (presentation: Presentation) => Presentation): Promise<void> =>
  loadReview().then(() => changePresentation(add));

/** The workspace's findings and presentation, read again whenever the caller mounts. */
export function useReview(): { review?: Review; error?: string } {
  useEffect(() => {
    loadReview();
  }, []);
  return useStored();
}
