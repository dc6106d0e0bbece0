import type { SluiceEvent } from "../core/log/events.ts";
import type { Policy } from "../core/policy/policy.ts";
import { Verifier, type VerifyOptions } from "../core/verifier.ts";

/** A long computation. It yields wherever it may be paused, so that a page or a server stays responsive. */
export type Work<T> = Generator<void, T>;

/** A third of a frame. */
const SLICE_MS = 5;

/** Does the work in slices, awaiting `pause` between them. Rejects once the signal aborts. */
export async function inSlices<T>(work: Work<T>, pause: () => Promise<unknown>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    await pause();
    signal?.throwIfAborted();
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      const progress = work.next();
      if (progress.done) return progress.value;
    } while (performance.now() < sliceEnd);
  }
}

/** Does the work at once. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const progress = work.next();
    if (progress.done) return progress.value;
  }
}

/** A verifier that has seen all of these events. */
export function* judging(events: readonly SluiceEvent[], policy: Policy, options: VerifyOptions): Work<Verifier> {
  const verifier = new Verifier(policy, options);
  for (const event of events) {
    verifier.add(event);
    yield;
  }
  return verifier;
}
