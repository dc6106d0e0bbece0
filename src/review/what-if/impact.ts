import { isStopped, type Judgement } from "../../core/judgement.ts";
import { eventsUnder } from "../../formats/logged-warrants.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { judging, type Work } from "../work.ts";
import { applyChanges, type PolicyChange } from "./changes.ts";

/** The stops of a run that the changes would lift. One that today's verifier lifts anyway is not among them. */
export function* releasedBy(changes: readonly PolicyChange[], run: Run): Work<Judgement[]> {
  const { policy, header } = run;
  const stopsUnder = function* (judged: typeof policy) {
    const verifier = yield* judging(eventsUnder(run, judged), judged, header);
    return verifier.judgements().filter(({ decision }) => isStopped(decision));
  };
  const remaining = new Set((yield* stopsUnder(applyChanges(policy, changes))).map(({ id }) => id));
  const lifted = new Set(
    judgementsOf(run)
      .filter(({ id, decision }) => isStopped(decision) && !remaining.has(id))
      .map(({ id }) => id),
  );
  return lifted.size === 0 ? [] : (yield* stopsUnder(policy)).filter(({ id }) => lifted.has(id));
}
