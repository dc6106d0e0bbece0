import { Crosshair } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type MouseEvent, useState } from "react";
import { smallest } from "../../../core/describe/gui/boxes.ts";
import { contains, type Point } from "../../../core/log/geometry.ts";
import { visibleRegions } from "../../../formats/paint/layers.ts";
import { useShortcuts } from "../../kit/keys.ts";
import { placeBox, placePoint } from "../../kit/placing.ts";
import { nextTarget } from "../model/aim.ts";
import { pointWithin } from "../model/boxes.ts";
import { isContainer, isControl, regionName } from "../model/regions.ts";
import { recordStep, recordTyping } from "../session/record-step.ts";
import { useSession } from "../session/session.ts";
import { useProposals } from "../session/use-proposals.ts";
import { useKeptInView } from "../use-kept-in-view.ts";
import { StepMarks } from "./StepMarks.tsx";
import { ARROWS, HELP_ID, type LayerProps, pointerPoint, stride } from "./surface.ts";

const KEYS = [
  { keys: Object.keys(ARROWS), does: "Aim at the next control (Shift: freely)" },
  { keys: ["Enter"], does: "Click the aim, or else press Enter" },
  { keys: ["a…z"], does: "Type" },
  { keys: ["Escape"], does: "Stop aiming" },
];

const withoutLastLetter = (text: string): string => [...text].slice(0, -1).join("");

/** AltGr, which many keyboards need for `@`, arrives as Control with Alt. */
const isLetter = ({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean =>
  [...key].length === 1 && !metaKey && (!ctrlKey || altKey);

/** Turns clicks and keys on the screenshot into steps. */
export function StepLayer({ screen, size, centre }: LayerProps) {
  useShortcuts("On the screenshot", KEYS);
  const session = useSession();
  const { fresh, reading } = useProposals(screen);
  const [aim, setAim] = useState<Point>();
  const [aiming, setAiming] = useState(false);
  const crosshair = useKeptInView<HTMLSpanElement>(aiming ? `${aim?.x} ${aim?.y}` : undefined);
  const targets = [...visibleRegions(screen), ...fresh].filter((region) => !isContainer(region));
  const targetAt = (point: Point) => smallest(targets.filter(({ box }) => contains(box, point)));
  const target = aim && targetAt(aim);

  function click(point: Point) {
    const hit = targetAt(point);
    setAiming(false);
    recordStep(session, { type: "click", ...point }, hit && fresh.includes(hit) && isControl(hit) ? hit : undefined);
  }

  function moveAim(direction: Point, { shiftKey, altKey }: KeyboardEvent) {
    const from = aim ?? centre();
    const by = stride(direction, screen, altKey);
    const controls = targets.filter(isControl).map(({ box }) => box);
    const control = shiftKey || altKey ? undefined : nextTarget(controls, from, direction);
    setAim(control ?? pointWithin({ x: from.x + by.x, y: from.y + by.y }, size));
    setAiming(true);
  }

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (arrow) moveAim(arrow, event);
    else if (event.key === "Enter" && aiming && aim) click(aim);
    else if (event.key === "Enter") recordStep(session, { type: "key", keys: "Enter" });
    else if (event.key === "Escape") setAiming(false);
    else if (event.key === "Backspace") recordTyping(session, withoutLastLetter);
    else if (isLetter(event)) recordTyping(session, (text) => text + event.key);
    else return;
    event.preventDefault();
  }

  function onPaste({ clipboardData }: ClipboardEvent) {
    if (!clipboardData.files.length) recordTyping(session, (text) => text + clipboardData.getData("text/plain"));
  }

  function onMouseMove(event: MouseEvent) {
    setAim(pointerPoint(event, size));
    setAiming(false);
  }

  return (
    <div
      role="application"
      aria-label="Screenshot: steps"
      aria-describedby={HELP_ID}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the layer stands in for the page, and is worked by keyboard
      tabIndex={0}
      onClick={(event) => click(pointerPoint(event, size))}
      onMouseMove={onMouseMove}
      onMouseLeave={() => aiming || setAim(undefined)}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      className="absolute inset-0 cursor-crosshair"
    >
      {target && isControl(target) && (
        <div className="absolute rounded-xs outline-2 outline-blue-600" style={placeBox(target.box, size)} />
      )}
      <StepMarks screen={screen} size={size} />
      {aiming && aim && (
        <span
          ref={crosshair}
          className="absolute -translate-1/2 scroll-m-12 rounded-full bg-white/80"
          style={placePoint(aim, size)}
        >
          <Crosshair aria-hidden className="size-5 text-blue-700" />
        </span>
      )}
      <p role="status" className="sr-only">
        {reading && "Reading the screen"}
        {aiming && aim && `Aiming at ${target ? regionName(target) : `${aim.x}, ${aim.y}`}`}
      </p>
    </div>
  );
}
