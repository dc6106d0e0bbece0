import { ImageOff } from "lucide-react";
import { type MouseEvent, useState } from "react";
import type { GuiEvidence, ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Action } from "../../../core/log/actions.ts";
import { EmptyState } from "../../kit/States.tsx";
import { useInspector } from "../store.ts";
import { ActionMarker, Regions, TextBoxes } from "./Overlays.tsx";
import { Picture } from "./Picture.tsx";

function clickAt(click: MouseEvent, { width, height }: ScreenEvidence): Action {
  const frame = click.currentTarget.getBoundingClientRect();
  const scaled = (offset: number, shown: number, size: number) =>
    Math.min(size - 1, Math.max(0, Math.round((offset / shown) * size)));
  return {
    type: "click",
    x: scaled(click.clientX - frame.left, frame.width, width),
    y: scaled(click.clientY - frame.top, frame.height, height),
  };
}

interface ScreenshotProps {
  eventId: string;
  screen: ScreenEvidence;
  image: string;
  gui?: GuiEvidence;
  zoomed: boolean;
  onAct?(action: Action): void;
}

export function Screenshot({ eventId, screen, image, gui, zoomed, onAct }: ScreenshotProps) {
  const layers = useInspector((state) => state.layers);
  const [missing, setMissing] = useState<string>();

  if (missing === image) {
    return (
      <div className="m-auto">
        <EmptyState icon={ImageOff} title="This screenshot could not be loaded">
          The run came without it, or the server is gone. “Show as text” has what was read from it.
        </EmptyState>
      </div>
    );
  }
  const { width, height, scale = 1 } = screen;
  const fitted = `min(100cqw, ${(100 * width) / height}cqh)`;
  return (
    <div
      className="relative m-auto shrink-0 overflow-hidden rounded bg-surface shadow-sm ring-1 ring-line"
      style={{ width: zoomed ? `max(${width / scale}px, ${fitted})` : fitted, aspectRatio: `${width} / ${height}` }}
    >
      <Picture screen={screen} image={image} onError={() => setMissing(image)} />
      {layers.text && <TextBoxes screen={screen} />}
      {gui && <ActionMarker gui={gui} screen={screen} />}
      {layers.taints && <Regions eventId={eventId} screen={screen} />}
      {onAct && (
        <button
          type="button"
          tabIndex={-1}
          aria-label="Click on the screen"
          className="absolute inset-0 cursor-crosshair!"
          onMouseDown={(press) => press.preventDefault()}
          onClick={(click) => onAct(clickAt(click, screen))}
        />
      )}
    </div>
  );
}
