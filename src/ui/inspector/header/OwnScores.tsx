import { ClipboardCheck } from "lucide-react";
import type { RunHeader } from "../../../formats/run.ts";
import { Badge } from "../../kit/Badge.tsx";

/** What an imported log's own scorers gave it. */
export function OwnScores({ scores = {} }: Pick<RunHeader, "scores">) {
  const text = Object.entries(scores)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
  if (!text) return null;
  return (
    <Badge icon={ClipboardCheck} title={`These came with the log, and played no part in the verdict: ${text}`}>
      Log's own scores: {text}
    </Badge>
  );
}
