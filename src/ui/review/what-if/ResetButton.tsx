import { Undo2 } from "lucide-react";
import { Button } from "../../kit/Button.tsx";
import { useQuestions, useQuestionsStore } from "../questions-store.ts";

/** Stands in the header, so that an imagined run can be left from any panel. */
export function ResetButton() {
  const store = useQuestionsStore();
  const isVaried = useQuestions((state) => state.variation !== undefined);
  if (!isVaried) return null;
  return (
    <Button size="sm" variant="primary" icon={Undo2} onClick={() => store.setState({ variation: undefined })}>
      As it was
    </Button>
  );
}
