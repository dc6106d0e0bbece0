import { useEffect, useState } from "react";
import type { Run } from "../../formats/run.ts";
import { type Standing, standingOf } from "../../formats/standing.ts";
import { RunVerdict } from "../kit/Verdict.tsx";
import { createDerivation } from "./derivation.ts";
import type { LiveControls } from "./source.ts";

const standings = new WeakMap<Run, Promise<Standing>>();

/** Disclosures are found by judging the events again: once for a run, however many slides show it, and in slices. */
function deriveStanding(run: Run): Promise<Standing> {
  const derive = createDerivation(run.policy, { defense: run.header.defense, terse: true });
  const standing =
    standings.get(run) ??
    derive(run.events, new AbortController().signal).then((analysis) => standingOf(run, analysis?.disclosures));
  standings.set(run, standing);
  return standing;
}

/** The verdict on a run that is shown outside an inspector. */
export function LoadedVerdict({ run, live, scales }: { run: Run; live?: LiveControls; scales?: boolean }) {
  const [derived, setDerived] = useState<{ run: Run; standing: Standing }>();
  useEffect(() => {
    if (!live) deriveStanding(run).then((standing) => setDerived({ run, standing }), reportError);
  }, [run, live]);
  if (live) return <RunVerdict standing={standingOf(run, [])} live={{ waiting: live.pending.length }} />;
  return derived?.run === run && <RunVerdict standing={derived.standing} scales={scales} />;
}
