import { useState } from "react";
import type { DeciderInfo } from "../../../formats/run.ts";
import type { DeciderName, DeciderSpec } from "../../../models/spec.ts";
import { Loading, Notice } from "../../kit/States.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { listDeciders } from "../../library/models-api.ts";
import { DeciderFields } from "../../library/SpecFields.tsx";
import { useLocalModel } from "../../library/use-local-model.ts";

/** A choice of decider that starts as the run's own, where that one is on offer. */
export function useDecider(recorded: DeciderInfo, fallback: DeciderName, excluded: DeciderName[] = []) {
  const { data, error } = useAsync(listDeciders);
  const [chosen, setChosen] = useState<DeciderSpec>();
  const choices = data?.filter(({ name }) => !excluded.includes(name));
  const own = choices?.find(({ name }) => recorded.kind === "model" && name === recorded.name);
  const spec = chosen ?? (own ? { name: own.name, model: recorded.model } : { name: fallback });
  const local = useLocalModel(spec);
  const waiting = error ? <Notice tone="danger">{error}</Notice> : <Loading>Listing the deciders…</Loading>;
  return {
    spec,
    // Nothing is downloaded before its size has been shown.
    isReady: choices !== undefined && local?.state !== "checking" && local?.state !== "unusable",
    downloads: local?.state === "needs-download",
    fields: choices ? <DeciderFields choices={choices} value={spec} local={local} onChange={setChosen} /> : waiting,
  };
}
