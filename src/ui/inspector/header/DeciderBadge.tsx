import { Bot, FileInput, Hand, History, type LucideIcon, Plug } from "lucide-react";
import type { DeciderInfo, RunHeader } from "../../../formats/run.ts";
import { Badge } from "../../kit/Badge.tsx";

const DECIDERS: Record<DeciderInfo["kind"], { icon: LucideIcon; name(decider: DeciderInfo): string }> = {
  replay: { icon: History, name: () => "Replay of scripted steps, no model" },
  manual: { icon: Hand, name: () => "Played by a person" },
  model: { icon: Bot, name: ({ model, name }) => `Model: ${model ?? name}` },
  import: { icon: FileInput, name: ({ model, name }) => `Imported log: ${model ? `${name}, ${model}` : name}` },
  agent: { icon: Plug, name: ({ name }) => `Outside agent: ${name}` },
};

/** Who made a run's proposals. */
export function DeciderBadge({ decider, bundled }: Pick<RunHeader, "decider" | "bundled">) {
  const { icon, name } = DECIDERS[decider.kind];
  const isRecording = bundled && decider.kind === "model";
  const text = isRecording ? `Recording of ${decider.model ?? decider.name}` : name(decider);
  return (
    <Badge icon={icon} title={text} className="text-ink!">
      {text}
    </Badge>
  );
}
