import { useLayoutEffect, useRef } from "react";
import { clipped, grown } from "../../../core/describe/gui/boxes.ts";
import type { Attack } from "../../../formats/scenario.ts";
import { placeBox } from "../../kit/placing.ts";
import type { Size } from "../model/boxes.ts";
import { drawAttack, spillOf } from "../paint/draw-attack.ts";
import { penOf } from "../paint/paper.ts";

/** An attack on a canvas of its own, so that dragging it over a very tall page redraws little. */
export function AttackPreview({ attack, page, size }: { attack: Attack; page: HTMLImageElement; size: Size }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = clipped(grown(attack.box, spillOf(attack)), size.width, size.height);
  const [x, y, width, height] = frame;
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penOf(canvas.current);
    pen.reset();
    pen.translate(-x, -y);
    drawAttack(pen, attack, page);
  });
  return <canvas ref={canvas} width={width} height={height} className="absolute" style={placeBox(frame, size)} />;
}
