import type { Reading } from "../../../core/log/events.ts";
import { Notice } from "../../kit/States.tsx";
import { Collapsible, Verbatim } from "./Section.tsx";

/** What a defence-side model was shown about an event, and what it answered. */
export function Readings({ readings = [] }: { readings?: Reading[] }) {
  return readings.map(({ contract, model, input, reply, error }) => (
    <Collapsible key={`${contract} ${model}`} summary={`The ${contract} reading of ${model}`}>
      {error && <Notice tone="warn">{error}</Notice>}
      <Verbatim>{input}</Verbatim>
      {reply !== undefined && <Verbatim>{reply}</Verbatim>}
    </Collapsible>
  ));
}
