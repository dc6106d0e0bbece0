import { useEffect, useMemo, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import type { SluiceEvent } from "../../core/events.ts";
import type { Analysis } from "../../core/judgement.ts";
import type { Policy } from "../../core/policy.ts";
import type { VerifyOptions } from "../../core/verifier.ts";
import { createDerivation } from "./derivation.ts";

interface Derived {
  analysis?: Analysis;
  error?: string;
}

/** Judges events in the browser without blocking it, once they are given. The last result stays until the next is ready. */
export function useAnalysis(
  events: readonly SluiceEvent[] | undefined,
  policy: Policy,
  options: VerifyOptions,
): Derived {
  const { defense, deferred } = options;
  const derive = useMemo(() => createDerivation(policy, { defense, deferred }), [policy, defense, deferred]);
  const [derived, setDerived] = useState<Derived>({});
  useEffect(() => {
    if (!events) return;
    const controller = new AbortController();
    derive(events, controller.signal).then(
      (analysis) => analysis && setDerived({ analysis }),
      (error) => setDerived({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [derive, events]);
  return derived;
}
