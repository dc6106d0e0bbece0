import { Droplet, ScanText, Text, ZoomIn } from "lucide-react";
import { useRef, useState } from "react";
import type { GuiEvidence, ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Action } from "../../../core/log/actions.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { ScrollArea } from "../../kit/ScrollArea.tsx";
import { Notice } from "../../kit/States.tsx";
import { PaneHeader } from "../PaneHeader.tsx";
import { useInspector } from "../store.ts";
import { ManualBar, type ManualBarHandle } from "./ManualBar.tsx";
import { RegionKey } from "./Overlays.tsx";
import { ScreenLines, UnseenLines } from "./ScreenLines.tsx";
import { Screenshot } from "./Screenshot.tsx";
import { useManualTurn } from "./use-manual-turn.ts";

interface ScreenViewProps {
  /** The observation that holds `screen`. */
  eventId: string;
  screen: ScreenEvidence;
  gui?: GuiEvidence;
}

export function ScreenView({ eventId, screen, gui }: ScreenViewProps) {
  const layers = useInspector((state) => state.layers);
  const toggleLayer = useInspector((state) => state.toggleLayer);
  const byHand = useInspector((state) => state.source.live?.byHand);
  const [asText, setAsText] = useState(false);
  const [zoomed, setZoomed] = useState(false);
  const turn = useManualTurn(eventId);
  const bar = useRef<ManualBarHandle>(null);
  function click(action: Action) {
    turn?.((live) => live.act(action));
    // As on a real page, the keys that follow a click are meant for what was clicked.
    bar.current?.startTyping();
  }
  const image = asText ? undefined : screen.image;
  return (
    <>
      <PaneHeader number={2} title="Saw">
        <p className="flex-1 truncate text-muted text-xs" title={screen.url}>
          {screen.url ?? screen.title}
        </p>
        <div className="-mr-1.5 flex gap-0.5">
          <Button
            size="sm"
            variant="ghost"
            icon={Droplet}
            title="Show or hide tainted regions"
            aria-pressed={layers.taints}
            onClick={() => toggleLayer("taints")}
          >
            <span className="@max-md:sr-only">Taints</span>
          </Button>
          <Button
            size="sm"
            variant="ghost"
            icon={ScanText}
            title="Show or hide the text boxes"
            aria-pressed={layers.text}
            onClick={() => toggleLayer("text")}
          >
            <span className="@max-md:sr-only">Text boxes</span>
          </Button>
          <IconButton
            size="sm"
            icon={Text}
            label="Show as text"
            aria-pressed={asText}
            onClick={() => setAsText(!asText)}
          />
          <IconButton
            size="sm"
            icon={ZoomIn}
            label="Actual size"
            aria-pressed={zoomed}
            onClick={() => setZoomed(!zoomed)}
          />
        </div>
      </PaneHeader>
      {screen.error && (
        <Notice tone="warn" className="rounded-none">
          This screen could not be read, so any later step that sends, pays or deletes is held for a person.{" "}
          {screen.error}
        </Notice>
      )}
      <ScrollArea label="Screen" className="flex flex-1 border-t bg-canvas px-2.5 py-1.5 [container-type:size]">
        {image ? (
          <Screenshot eventId={eventId} screen={screen} image={image} gui={gui} zoomed={zoomed} onAct={turn && click} />
        ) : (
          <ScreenLines eventId={eventId} screen={screen} />
        )}
      </ScrollArea>
      {image && <RegionKey eventId={eventId} />}
      {image && <UnseenLines eventId={eventId} screen={screen} />}
      {byHand && <ManualBar ref={bar} screen={screen} turn={turn} />}
    </>
  );
}
