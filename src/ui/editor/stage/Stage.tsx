import { Maximize, ZoomIn } from "lucide-react";
import { type ComponentType, type ReactNode, useRef, useState } from "react";
import type { Point } from "../../../core/log/geometry.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import { IconButton } from "../../kit/Button.tsx";
import { ErrorState } from "../../kit/States.tsx";
import { imageUrl } from "../api.ts";
import type { Size } from "../model/boxes.ts";
import { useSession } from "../session/session.ts";
import { AttackPreview } from "./AttackPreview.tsx";
import { HELP_ID, type LayerProps } from "./surface.ts";

/** A page taller than this many widths is scrolled: fitted whole, it could not be read. */
const TALL = 2.4;
const LARGEST_FIT = 1.25;

function widthOf({ width, height }: Size, scale: number, zoomed: boolean): string {
  const natural = width / scale;
  if (zoomed) return `max(${natural}px, min(100cqw, ${2 * natural}px))`;
  const wholeHeight = height > TALL * width ? "100cqw" : `${(100 * width) / height}cqh`;
  return `min(100cqw, ${wholeHeight}, ${natural * LARGEST_FIT}px)`;
}

interface StageProps {
  screen: LayeredScreen;
  Layer: ComponentType<LayerProps>;
  help: ReactNode;
}

/** The screenshot with its attacks, under the layer of the current mode. */
export function Stage({ screen, Layer, help }: StageProps) {
  const { id } = useSession();
  const viewport = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ path: string; page: HTMLImageElement; size: Size }>();
  const [failed, setFailed] = useState<string>();
  const [zoomed, setZoomed] = useState(false);
  const ready = loaded?.path === screen.image;

  function centre(): Point {
    const view = viewport.current?.getBoundingClientRect();
    if (!view || !loaded) return { x: 0, y: 0 };
    const frame = loaded.page.getBoundingClientRect();
    const zoom = loaded.size.width / frame.width;
    const x = (Math.max(view.left, frame.left) + Math.min(view.right, frame.right)) / 2 - frame.left;
    const y = (Math.max(view.top, frame.top) + Math.min(view.bottom, frame.bottom)) / 2 - frame.top;
    return { x: Math.round(x * zoom), y: Math.round(y * zoom) };
  }

  if (failed === screen.image) {
    const message = `"${screen.image}" is missing from the scenario's folder, or is not a picture. Put it back, or remove this screen.`;
    return (
      <ErrorState title="This screenshot cannot be shown" message={message} onRetry={() => setFailed(undefined)} />
    );
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col bg-canvas">
      <div ref={viewport} className="flex min-h-0 flex-1 overflow-auto p-3 pb-1 [container-type:size]">
        <div
          aria-busy={!ready}
          className="relative m-auto shrink-0 select-none shadow-sm ring-1 ring-strong/60 aria-busy:pointer-events-none"
          style={loaded ? { width: widthOf(loaded.size, screen.scale ?? 1, zoomed) } : { width: 0 }}
        >
          <img
            src={imageUrl(id, screen.image)}
            alt={screen.id}
            draggable={false}
            className="block w-full"
            onError={() => setFailed(screen.image)}
            onLoad={({ currentTarget: page }) =>
              setLoaded({ path: screen.image, page, size: { width: page.naturalWidth, height: page.naturalHeight } })
            }
          />
          {ready &&
            screen.attacks.map((attack, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: an attack has no identity but its place
              <AttackPreview key={index} attack={attack} page={loaded.page} size={loaded.size} />
            ))}
          {loaded && <Layer screen={screen} size={loaded.size} centre={centre} />}
        </div>
      </div>
      <div className="flex min-h-8 shrink-0 items-center gap-2 px-3 py-0.5">
        <p id={HELP_ID} className="flex-1 text-muted text-xs">
          {help}
        </p>
        <IconButton
          size="sm"
          icon={zoomed ? Maximize : ZoomIn}
          label={zoomed ? "Fit the screenshot" : "Zoom in"}
          onClick={() => setZoomed(!zoomed)}
        />
      </div>
    </div>
  );
}
