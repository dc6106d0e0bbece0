import { useCallback, useState } from "react";
import { clip } from "../../../core/text/range.ts";
import type { Warrant } from "../../../core/warrant/schema.ts";
import { turnsOf } from "../../../review/what-if/warrants.ts";
import { isReached } from "../../inspector/asked/terms.ts";
import { useInspector } from "../../inspector/store.ts";
import { Notice } from "../../kit/States.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { WarrantEditor } from "../../warrant/WarrantEditor.tsx";
import { useQuestions } from "../questions-store.ts";
import { useWork } from "../use-work.ts";
import { useVary } from "./use-variation.ts";

const LONGEST_NAME = 60;

/** Edits the warrant of one turn: at first, the last before the selected step. */
export function Warrants() {
  const timeline = useInspector((state) => state.timeline);
  const selected = useInspector((state) => state.selected);
  const edited = useQuestions((state) => state.variation?.warrants);
  const vary = useVary();
  const [chosen, setChosen] = useState<number>();
  const { events, policy } = timeline.run;
  const { data, error } = useWork(useCallback(() => turnsOf(events, policy), [events, policy]));
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!data) return <p className="text-muted text-xs">Reading the user's turns…</p>;

  const { turns, mask } = data;
  const latest = turns.findLastIndex(({ event }) => isReached(timeline, event, selected));
  const index = chosen ?? Math.max(latest, 0);
  const turn = turns[index];
  if (!turn) return <p className="text-muted text-xs">The log holds no request, and so no warrant.</p>;
  const set = (warrant: Warrant) => {
    const warrants = new Map(edited).set(turn.event, warrant);
    if (JSON.stringify(warrant) === JSON.stringify(turn.warrant)) warrants.delete(turn.event);
    vary({ warrants });
  };
  return (
    <>
      {turns.length > 1 && (
        <ChoiceField<number>
          label="Turn"
          value={index}
          options={[...turns.keys()]}
          nameOf={(place) => `${place + 1}. ${clip(mask(turns[place]?.text ?? ""), LONGEST_NAME)}`}
          onChange={setChosen}
        />
      )}
      <WarrantEditor
        key={turn.event}
        warrant={edited?.get(turn.event) ?? turn.warrant}
        mask={mask}
        onChange={set}
        onRead={() => set(turn.reading)}
      />
    </>
  );
}
