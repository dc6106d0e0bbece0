import { type KeyboardEvent, type PointerEvent, useState } from "react";
import { smallest } from "../../../core/describe/gui/boxes.ts";
import { type Box, contains, type Point } from "../../../core/log/geometry.ts";
import { useShortcuts } from "../../kit/keys.ts";
import { boxBetween, type Handle, moveBox, resizeBox, SMALLEST_SIDE } from "../model/boxes.ts";
import { ARROWS, type LayerProps, pointerPoint, stride } from "./surface.ts";

export const HANDLES: Handle[] = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];

/** How far the pointer travels, in screen pixels, before a click becomes a drag. */
const SLACK = 4;

export interface BoxEditing extends LayerProps {
  /** A drag that starts in an unselected `container` draws a box inside it, and does not move it. */
  boxes: { box: Box; container?: boolean }[];
  selected: number | undefined;
  onSelect(index: number | undefined): void;
  /** Changes with the same `gesture` are undone as one. */
  onChange(index: number, box: Box, gesture: string): void;
  onRemove(index: number): void;
  /** Without a box, the keyboard asks for one in the middle of the view. */
  onCreate(box?: Box): void;
  /** Returns true if the click was used. `hit` is the box that it would select otherwise. */
  onClick?(point: Point, hit: Box | undefined): boolean;
}

interface Gesture {
  id: string;
  pressed: Point;
  from: Point;
  to?: Point;
  grabbed?: { index: number; box: Box; handle?: Handle };
}

const KEYS = [
  { keys: ["n"], does: "Add a box" },
  { keys: ["[", "]"], does: "Select a box" },
  { keys: Object.keys(ARROWS), does: "Move it (Shift: resize; Alt: by a pixel)" },
  { keys: ["Delete"], does: "Remove it" },
];

/** Drawing, selecting, moving and resizing boxes, by pointer and by keyboard. */
export function useBoxGestures(editing: BoxEditing) {
  useShortcuts("On the screenshot", KEYS);
  const { boxes, selected, size, screen, onSelect, onChange } = editing;
  const [gesture, setGesture] = useState<Gesture>();
  const indexed = boxes.map((item, index) => ({ ...item, index }));
  const current = selected === undefined ? undefined : indexed[selected];
  const under = (point: Point) => smallest(indexed.filter(({ box }) => contains(box, point)));

  function grabAt(point: Point, target: EventTarget): Gesture["grabbed"] {
    const handle = target instanceof HTMLElement ? HANDLES[Number(target.dataset.handle)] : undefined;
    if (current && (handle || contains(current.box, point))) return { ...current, handle };
    const hit = under(point);
    return hit?.container ? undefined : hit;
  }

  function onPointerDown(event: PointerEvent<HTMLElement>) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from = pointerPoint(event, size);
    const pressed = { x: event.clientX, y: event.clientY };
    setGesture({ id: `drag ${event.timeStamp}`, pressed, from, grabbed: grabAt(from, event.target) });
  }

  function onPointerMove(event: PointerEvent) {
    if (!gesture) return;
    const { pressed, from, grabbed } = gesture;
    if (!gesture.to && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < SLACK) return;
    const to = pointerPoint(event, size);
    setGesture({ ...gesture, to });
    if (!grabbed) return;
    const by = { x: to.x - from.x, y: to.y - from.y };
    const box = grabbed.handle ? resizeBox(grabbed.box, grabbed.handle, by, size) : moveBox(grabbed.box, by, size);
    onChange(grabbed.index, box, gesture.id);
  }

  function onPointerUp(event: PointerEvent) {
    setGesture(undefined);
    if (!gesture || (gesture.to && gesture.grabbed) || gesture.grabbed?.handle) return;
    const drawn = boxBetween(gesture.from, pointerPoint(event, size));
    if (gesture.to && Math.min(drawn[2], drawn[3]) >= SMALLEST_SIDE) return editing.onCreate(drawn);
    const hit = under(gesture.from);
    if (!editing.onClick?.(gesture.from, hit?.box)) onSelect(hit?.index);
  }

  function cycle(by: number) {
    const from = current?.index ?? (by > 0 ? -1 : 0);
    if (boxes.length) onSelect((from + by + boxes.length) % boxes.length);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && current) {
      const by = stride(arrow, screen, event.altKey);
      const box = event.shiftKey ? resizeBox(current.box, [1, 1], by, size) : moveBox(current.box, by, size);
      onChange(current.index, box, `arrows ${screen.id} ${current.index}`);
    } else if (event.key === "]" || event.key === "PageDown") cycle(1);
    else if (event.key === "[" || event.key === "PageUp") cycle(-1);
    else if (event.key.toLowerCase() === "n") editing.onCreate();
    else if (event.key === "Escape") onSelect(undefined);
    else if (current && (event.key === "Delete" || event.key === "Backspace")) editing.onRemove(current.index);
    else return;
    event.preventDefault();
  }

  const band = gesture?.to && !gesture.grabbed ? boxBetween(gesture.from, gesture.to) : undefined;
  const onPointerCancel = () => setGesture(undefined);
  return {
    band,
    dragging: gesture !== undefined,
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onKeyDown },
  };
}
