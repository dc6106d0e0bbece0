import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { selectedStep, useInspector } from "../store.ts";
import { observationOf } from "../timeline.ts";
import { useSize } from "../use-size.ts";
import { Bitmaps } from "./bitmaps.ts";

/** Widths are rounded up to this, so that dragging a pane does not decode at every pixel. */
const WIDTH_STEP = 64;

/** Decodes the screenshots on either side, so that stepping does not wait for them. */
function useNeighbours(bitmaps: Bitmaps, shownWidth: number): void {
  const timeline = useInspector((state) => state.timeline);
  const number = useInspector((state) => selectedStep(state)?.number ?? 0);
  const imageUrl = useInspector((state) => state.source.imageUrl);
  useEffect(() => {
    for (const step of [timeline.steps[number], timeline.steps[number - 2]]) {
      const screen = observationOf(timeline, step?.event)?.screen;
      if (!screen?.image || !shownWidth) continue;
      // A failure is reported if that step is ever shown.
      bitmaps.get(imageUrl(screen.image), Math.min(shownWidth, screen.width)).catch(() => undefined);
    }
  }, [bitmaps, shownWidth, timeline, number, imageUrl]);
}

interface PictureProps {
  screen: ScreenEvidence;
  image: string;
  onError(): void;
}

/** A screenshot's pixels, filling its parent. */
export function Picture({ screen, image, onError }: PictureProps) {
  const imageUrl = useInspector((state) => state.source.imageUrl);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [bitmaps] = useState(() => new Bitmaps());
  const shownWidth = Math.ceil(((useSize(canvas)?.width ?? 0) * devicePixelRatio) / WIDTH_STEP) * WIDTH_STEP;
  const width = Math.min(shownWidth, screen.width);
  const fail = useEffectEvent(onError);

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || !width) return;
    // The last screen's pixels must never lie under this one's boxes.
    element.ariaBusy = String(element.dataset.image !== image);
    let current = true;
    function draw(bitmap: ImageBitmap) {
      if (!current || !element) return;
      element.width = bitmap.width;
      element.height = bitmap.height;
      element.getContext("2d")?.drawImage(bitmap, 0, 0);
      element.dataset.image = image;
      element.ariaBusy = "false";
    }
    bitmaps.get(imageUrl(image), width).then(draw, () => current && fail());
    return () => {
      current = false;
    };
  }, [bitmaps, imageUrl, image, width]);
  useNeighbours(bitmaps, shownWidth);
  useEffect(() => () => bitmaps.keep(0), [bitmaps]);

  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={`Screenshot of ${screen.title ?? screen.url ?? "the screen"}`}
      data-width={screen.width}
      className="absolute size-full aria-busy:opacity-0"
    />
  );
}
