import clsx from "clsx";
import { type Highlight, segmentsOf } from "./highlights.ts";

const LOOKS: Record<Highlight["kind"], string> = {
  taint: "bg-taint-soft decoration-dotted decoration-taint",
  claim: "bg-warn-soft decoration-wavy decoration-warn",
  source: "bg-danger-soft font-semibold decoration-2 decoration-danger",
};

interface HighlightedTextProps {
  text: string;
  highlights: Highlight[];
  offset?: number;
}

export function HighlightedText({ text, highlights, offset }: HighlightedTextProps) {
  return segmentsOf(text, highlights, offset).map(({ start, text, kind, labels }) =>
    kind ? (
      <mark
        key={start}
        data-kind={kind}
        title={labels.join(", ")}
        className={clsx("text-ink underline underline-offset-3", LOOKS[kind])}
      >
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
