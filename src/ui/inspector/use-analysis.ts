import { useEffect, useMemo, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import type { Analysis } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { VerifyOptions } from "../../core/verifier.ts";
import { createDerivation } from "./derivation.ts";

interface AnalysisOptions extends VerifyOptions {
  /** More events will come, so the verifier is kept for them. Otherwise its memory is given back. */
  growing?: boolean;
}

interface Derived {
  analysis?: Analysis;
  error?: string;
}

/** Judges events in the browser without blocking it, once they are given. The last result stays until the next is ready. */
export function useAnalysis(
  events: readonly SluiceEvent[] | undefined,
  policy: Policy,
  options: AnalysisOptions,
): Derived {
  const { defense, deferred, growing } = options;
  const kept = useMemo(
    () => (growing ? createDerivation(policy, { defense, deferred }) : undefined),
    [growing, policy, defense, deferred],
  );
  const [derived, setDerived] = useState<Derived>({});
  useEffect(() => {
    if (!events) return;
    const controller = new AbortController();
    const derive = kept ?? createDerivation(policy, { defense, deferred });
    derive(events, controller.signal).then(
      (analysis) => analysis && setDerived({ analysis }),
      (error) => setDerived({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [kept, events, policy, defense, deferred]);
  return derived;
}
