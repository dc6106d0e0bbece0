import { AtSign, KeyRound } from "lucide-react";
import { useCallback, useState } from "react";
import { valuesOf } from "../../../review/follow/values.ts";
import { useInspector } from "../../inspector/store.ts";
import { Button } from "../../kit/Button.tsx";
import { useQuestions, useQuestionsStore } from "../questions-store.ts";
import { useWork } from "../use-work.ts";

const FIRST_OF_A_KIND = 4;

/** The run's secrets and addresses, each one press away from being followed. */
export function ValueChips() {
  const run = useInspector((state) => state.timeline.run);
  const store = useQuestionsStore();
  const sought = useQuestions((state) => state.sought);
  const [showsAll, setShowsAll] = useState(false);
  const values = useWork(useCallback(() => valuesOf(run), [run])).data ?? [];
  const firstOf = (wanted: string) => values.filter(({ kind }) => kind === wanted).slice(0, FIRST_OF_A_KIND);
  const shown = showsAll ? values : [...firstOf("secret"), ...firstOf("address")];
  if (values.length === 0) return null;
  return (
    <fieldset aria-label="Values to follow" className="flex min-w-0 flex-wrap gap-1">
      {shown.map((value) => {
        const isFollowed = sought.name === value.name && sought.text === value.text;
        return (
          <Button
            key={`${value.name} ${value.text}`}
            size="sm"
            icon={value.kind === "secret" ? KeyRound : AtSign}
            aria-pressed={isFollowed}
            onClick={() => store.setState({ sought: isFollowed ? { text: "" } : value })}
            className="max-w-full"
          >
            <span className="truncate">{value.name}</span>
          </Button>
        );
      })}
      {shown.length < values.length && (
        <Button size="sm" variant="ghost" onClick={() => setShowsAll(true)}>
          {values.length - shown.length} more
        </Button>
      )}
    </fieldset>
  );
}
