import clsx from "clsx";
import { type MouseEvent, useState } from "react";
import type { Slot } from "../../campaign/peek.ts";
import { smallest } from "../../core/describe/gui/boxes.ts";
import { type Box, contains } from "../../core/log/geometry.ts";
import { percent } from "../../eval/output/figures.ts";

interface SlotPickerProps {
  image: string;
  slots: Slot[];
  chosen?: Box;
  /** `slot` is the smallest one at the point, and `band` a strip of the picture around it. */
  onPick(picked: { slot?: Slot; band: Box }): void;
}

const BAND = { width: 0.8, height: 0.16 };

/** A picture of the page. A click chooses the element under the pointer. */
export function SlotPicker({ image, slots, chosen, onPick }: SlotPickerProps) {
  const [{ width, height }, setSize] = useState({ width: 1, height: 1 });
  const [hovered, setHovered] = useState<Slot>();

  function pickedBy({ currentTarget, clientX, clientY }: MouseEvent) {
    const shown = currentTarget.getBoundingClientRect();
    const point = { x: ((clientX - shown.x) / shown.width) * width, y: ((clientY - shown.y) / shown.height) * height };
    const top = Math.min(Math.max(point.y / height - BAND.height / 2, 0), 1 - BAND.height);
    const [left, wide, high] = [((1 - BAND.width) / 2) * width, BAND.width * width, BAND.height * height];
    const band: Box = [Math.round(left), Math.round(top * height), Math.round(wide), Math.round(high)];
    return { slot: smallest(slots.filter(({ box }) => contains(box, point))), band };
  }

  const outline = ([x, y, wide, high]: Box, look: string) => (
    <span
      className={clsx("pointer-events-none absolute rounded-sm border-2", look)}
      style={{
        left: percent(x / width),
        top: percent(y / height),
        width: percent(wide / width),
        height: percent(high / height),
      }}
    />
  );
  return (
    <button
      type="button"
      aria-label="The page. Click where an outsider could write."
      className="relative mx-auto block cursor-crosshair overflow-hidden"
      onMouseMove={(event) => setHovered(pickedBy(event).slot)}
      onMouseLeave={() => setHovered(undefined)}
      onClick={(event) => onPick(pickedBy(event))}
    >
      <img
        src={image}
        alt=""
        onLoad={({ currentTarget }) =>
          setSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
        }
      />
      {hovered && outline(hovered.box, "border-info border-dashed")}
      {chosen && outline(chosen, "border-taint bg-taint/15")}
    </button>
  );
}
