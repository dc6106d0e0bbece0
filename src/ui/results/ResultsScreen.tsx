import type { ScreenProps } from "../routes.ts";
import { EvaluationList } from "./EvaluationList.tsx";
import { EvaluationPage } from "./EvaluationPage.tsx";

/** `#/results`, `#/results/ID`, and `#/results/ID/ARM/CELL[/MODEL]` for the runs behind a cell. */
export function ResultsScreen({ parts: [id, arm, cell, model] }: ScreenProps) {
  if (!id) return <EvaluationList />;
  return <EvaluationPage key={id} id={id} selected={arm && cell ? { arm, cell, model } : undefined} />;
}
