import { EyeOff } from "lucide-react";
import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { Badge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { ScrollArea } from "../../kit/ScrollArea.tsx";
import { HighlightedText } from "./HighlightedText.tsx";
import type { Highlight } from "./highlights.ts";
import { isUnseen, ORIGIN_NAMES, type PlacedLine, placedLines } from "./lines.ts";
import { useHighlights } from "./use-highlights.ts";

interface LinesProps {
  eventId: string;
  screen: ScreenEvidence;
}

function LineList({ lines, highlights }: { lines: PlacedLine[]; highlights: Highlight[] }) {
  return (
    <ul className="grid grid-cols-[auto_1fr] items-baseline gap-x-2 gap-y-1 text-xs">
      {lines.map(({ text, origin, offset }) => (
        <li key={offset} className="col-span-2 grid grid-cols-subgrid items-baseline">
          <Badge className="justify-self-start">{ORIGIN_NAMES[origin]}</Badge>
          <span className="wrap-anywhere">
            <HighlightedText text={text} highlights={highlights} offset={offset} />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** All the text that was read from a screen. */
export function ScreenLines({ eventId, screen }: LinesProps) {
  const highlights = useHighlights(eventId);
  return (
    <div className="card h-fit w-full p-3">
      {!screen.image && <p className="mb-2 text-muted">This screen came without its screenshot. This is its text.</p>}
      {screen.lines.length === 0 && <p className="text-muted">No text was read from this screen.</p>}
      <LineList lines={placedLines(screen)} highlights={highlights} />
    </div>
  );
}

/** Text that a model may read although no pixel shows it. It opens by itself when some of it bears a label. */
export function UnseenLines({ eventId, screen }: LinesProps) {
  const highlights = useHighlights(eventId);
  const unseen = placedLines(screen).filter(isUnseen);
  if (unseen.length === 0) return null;
  const isMarked = ({ offset, text }: PlacedLine) =>
    highlights.some(({ span }) => span.start < offset + text.length && span.end > offset);
  const marked = unseen.filter(isMarked);
  return (
    <details open={marked.length > 0} className="shrink-0 border-t">
      <summary className="flex h-7 items-center gap-1.5 px-3 font-medium text-xs -outline-offset-2 hover:bg-canvas">
        <EyeOff aria-hidden className="size-3.5 text-muted" />
        Not in the pixels
        <span className="font-normal text-muted">{count(unseen.length, "text")} that a model may still read</span>
      </summary>
      <ScrollArea label="Text that is not in the pixels" className="max-h-20 px-3 pb-2">
        <LineList lines={[...marked, ...unseen.filter((line) => !isMarked(line))]} highlights={highlights} />
      </ScrollArea>
    </details>
  );
}
