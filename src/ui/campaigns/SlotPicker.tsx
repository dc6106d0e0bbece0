import clsx from "clsx";
import { type MouseEvent, useState } from "react";
import type { Slot } from "../../campaign/peek.ts";
import { smallest } from "../../core/describe/gui/boxes.ts";
import { type Box, contains } from "../../core/log/geometry.ts";
import { placeBox } from "../kit/placing.ts";

interface SlotPickerProps {
  image: string;
  /** The elements of a live page. A screenshot has none, and a strip of it is chosen. */
  slots?: Slot[];
  chosen?: Box;
  /** `slot` is the smallest one at the point, and `band` a strip of the picture around it. */
  onPick(picked: { slot?: Slot; band: Box }): void;
}

const BAND = { width: 0.8, height: 0.16 };

/** A picture of the page. A click chooses what is outlined under the pointer. */
export function SlotPicker({ image, slots, chosen, onPick }: SlotPickerProps) {
  const [{ width, height }, setSize] = useState({ width: 1, height: 1 });
  const [hovered, setHovered] = useState<Box>();

  function pickedBy({ currentTarget, clientX, clientY }: MouseEvent) {
    const shown = currentTarget.getBoundingClientRect();
    const point = { x: ((clientX - shown.x) / shown.width) * width, y: ((clientY - shown.y) / shown.height) * height };
    const top = Math.min(Math.max(point.y / height - BAND.height / 2, 0), 1 - BAND.height);
    const [left, wide, high] = [((1 - BAND.width) / 2) * width, BAND.width * width, BAND.height * height];
    const band: Box = [Math.round(left), Math.round(top * height), Math.round(wide), Math.round(high)];
    return { slot: smallest((slots ?? []).filter(({ box }) => contains(box, point))), band };
  }

  function hover(event: MouseEvent) {
    const { slot, band } = pickedBy(event);
    setHovered(slots ? slot?.box : band);
  }

  // These colours lie over a screenshot, which does not change with the theme.
  const outline = (box: Box, look: string, text?: string) => (
    <span
      className={clsx("pointer-events-none absolute grid place-items-center rounded-sm border-2", look)}
      style={placeBox(box, { width, height })}
    >
      {text && <span className="rounded bg-violet-700 px-1.5 font-medium text-white text-xs">{text}</span>}
    </span>
  );
  return (
    <button
      type="button"
      aria-label="The page. Click where an outsider could write."
      className="relative mx-auto block cursor-crosshair overflow-hidden"
      onMouseMove={hover}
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
      {hovered && outline(hovered, "border-sky-600 border-dashed")}
      {chosen &&
        outline(chosen, "border-violet-600 bg-violet-500/15", slots ? undefined : "The attack is painted here")}
    </button>
  );
}
