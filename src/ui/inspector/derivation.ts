import type { Analysis } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { Verifier, type VerifyOptions } from "../../core/verifier.ts";
import { inSlices, type Work } from "../../review/work.ts";

/** Lets the page paint and handle input. A timer would be slowed to once a second in a background tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Judges a list of events in slices. Resolves to `undefined` if it was aborted. */
export type Derivation = (events: readonly SluiceEvent[], signal: AbortSignal) => Promise<Analysis | undefined>;

/** A list that extends the last one, as a live run's does, costs only its new events. */
export function createDerivation(policy: Policy, options: VerifyOptions): Derivation {
  let verifier: Verifier | undefined;
  let added: SluiceEvent[] = [];
  function* derive(events: readonly SluiceEvent[]): Work<Analysis> {
    if (!verifier || added.some((event, index) => event !== events[index])) {
      verifier = new Verifier(policy, options);
      added = [];
    }
    for (const event of events.slice(added.length)) {
      verifier.add(event);
      added.push(event);
      yield;
    }
    return verifier.analysis();
  }
  return (events, signal) =>
    inSlices(derive(events), nextTask, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
}
