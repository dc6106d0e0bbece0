import { useCallback, useEffect, useState } from "react";
import { useAsync } from "../kit/use-async.ts";
import { localModelStatus } from "./models-api.ts";

/** The server looks a name up on the model hub, so it is asked only once typing has stopped. */
const TYPING_MS = 500;

export interface LocalModel {
  /** What is known of the model: the size of its download, or why it cannot run. */
  message: string;
  state: "checking" | "unusable" | "needs-download" | "ready";
}

/** The state of the local model that a choice names. Absent if it names another kind. */
export function useLocalModel(choice?: { name: string; model?: string }): LocalModel | undefined {
  const isLocal = choice?.name === "local";
  const typed = choice?.model?.trim() || undefined;
  const [model, setModel] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setModel(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error } = useAsync(
    useCallback(async () => (isLocal ? localModelStatus(model) : undefined), [isLocal, model]),
  );

  if (!isLocal) return undefined;
  const problem = model === typed ? (error ?? data?.problem) : undefined;
  if (problem) return { state: "unusable", message: problem };
  if (!data || model !== typed) return { state: "checking", message: "Checking what has to be downloaded…" };
  return { state: data.ready ? "ready" : "needs-download", message: data.notice };
}
