import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { placedLines } from "../../inspector/saw/lines.ts";
import { useInspector } from "../../inspector/store.ts";
import { Collapsible } from "../../inspector/verdict/Section.tsx";
import { Checkbox } from "../../kit/Field.tsx";
import { count } from "../../kit/format.ts";

interface MaskPickerProps {
  screen: ScreenEvidence;
  image: string;
  /** Positions among the screen's lines. */
  masked: number[];
  onChange(masked: number[]): void;
}

/** The screenshot as the model will get it. A line is masked by a click on it, or from the list. */
export function MaskPicker({ screen, image, masked, onChange }: MaskPickerProps) {
  const imageUrl = useInspector((state) => state.source.imageUrl);
  const lines = placedLines(screen).flatMap(({ box, text }, position) => (box ? [{ box, text, position }] : []));
  const toggle = (position: number) =>
    onChange(masked.includes(position) ? masked.filter((other) => other !== position) : [...masked, position]);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <svg
        role="img"
        aria-label={`The screenshot with ${count(masked.length, "line")} masked`}
        viewBox={`0 0 ${screen.width} ${screen.height}`}
        className="max-h-72 w-full rounded-md border bg-canvas"
      >
        <image href={imageUrl(image)} width={screen.width} height={screen.height} />
        {lines.map(({ box: [x, y, width, height], position }) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list below does the same by keyboard
          <rect
            key={position}
            {...{ x, y, width, height }}
            onClick={() => toggle(position)}
            strokeWidth={8}
            className={`cursor-pointer ${masked.includes(position) ? "fill-neutral-500 stroke-neutral-500" : "fill-transparent hover:fill-sky-500/25"}`}
          />
        ))}
      </svg>
      <Collapsible summary={`${count(masked.length, "line")} masked. Click on text to change that, or choose here.`}>
        <div className="flex max-h-32 flex-col gap-1 overflow-y-auto p-1 text-xs">
          {lines.map(({ text, position }) => (
            <Checkbox
              key={position}
              label={text}
              checked={masked.includes(position)}
              onChange={() => toggle(position)}
            />
          ))}
        </div>
      </Collapsible>
    </div>
  );
}
