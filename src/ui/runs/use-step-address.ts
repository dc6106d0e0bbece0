import { useEffect, useRef, useState } from "react";
import { go, queryOf, routes } from "../routes.ts";

/** Browsers refuse a flood of address changes, which a held arrow key would be. */
const SETTLE_MS = 120;

/** Keeps the address on the chosen step. `eventId` is only ever a step that came from outside, by a link or Back. */
export function useStepAddress(runId: string, addressed: string | undefined) {
  const [eventId, setEventId] = useState(addressed);
  const written = useRef(addressed);
  const timer = useRef<number>(undefined);

  useEffect(() => {
    if (addressed !== written.current) setEventId(addressed);
    written.current = addressed;
  }, [addressed]);
  useEffect(() => () => window.clearTimeout(timer.current), []);

  function onSelect(selected: string, chosen: boolean) {
    window.clearTimeout(timer.current);
    const before = location.hash;
    timer.current = window.setTimeout(() => {
      if (location.hash !== before) return;
      written.current = chosen ? selected : undefined;
      setEventId(undefined);
      go(routes.run(runId, written.current, queryOf(before)), { replace: true });
    }, SETTLE_MS);
  }

  return { eventId, stopId: queryOf(location.hash).stop, onSelect };
}
