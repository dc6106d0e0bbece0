import { useId } from "react";
import type { Point } from "../../core/log/geometry.ts";
import { Badge } from "../kit/Badge.tsx";
import { columnsOf, linksOf, type MapLink } from "./model/screen-map.ts";
import { ScreenThumbnail } from "./ScreenThumbnail.tsx";
import { useDraft, useSession } from "./session/session.ts";

const CARD = { width: 176, height: 138 };
const GAP = { x: 120, y: 40 };
const MARGIN = 32;
/** How far below the cards a link back to an earlier screen swings. */
const SWING = 56;

function curveOf(from: Point, to: Point): { path: string; middle: Point } {
  if (to.x > from.x) {
    const [startX, startY, endY] = [from.x + CARD.width, from.y + CARD.height / 2, to.y + CARD.height / 2];
    const middle = { x: (startX + to.x) / 2, y: (startY + endY) / 2 };
    return { path: `M${startX} ${startY}C${middle.x} ${startY} ${middle.x} ${endY} ${to.x - 3} ${endY}`, middle };
  }
  const [startX, endX] = [from.x + CARD.width * 0.7, to.x + CARD.width * 0.3];
  const [startY, endY] = [from.y + CARD.height, to.y + CARD.height];
  const low = Math.max(startY, endY) + SWING;
  const middle = { x: (startX + endX) / 2, y: (startY + endY + 6 * low) / 8 };
  return { path: `M${startX} ${startY}C${startX} ${low} ${endX} ${low} ${endX} ${endY + 3}`, middle };
}

const labelOf = ({ controls }: MapLink): string => controls.join(", ") || "next step";

/** The screens, joined by the controls that lead from one to another. */
export function ScreenMap() {
  const { show } = useSession();
  const draft = useDraft();
  const arrow = useId();
  const links = linksOf(draft);
  const columns = columnsOf(draft, links);
  const places = new Map(
    columns.flatMap((ids, column) =>
      ids.map((id, row) => [
        id,
        { x: MARGIN + column * (CARD.width + GAP.x), y: MARGIN + row * (CARD.height + GAP.y) },
      ]),
    ),
  );
  const curves = links.flatMap((link) => {
    const [from, to] = [places.get(link.from), places.get(link.to)];
    return from && to ? { link, key: `${link.from} ${link.to}`, ...curveOf(from, to) } : [];
  });
  const width = 2 * MARGIN + columns.length * (CARD.width + GAP.x) - GAP.x;
  const height = 2 * MARGIN + Math.max(...columns.map(({ length }) => length)) * (CARD.height + GAP.y);

  return (
    <div className="flex min-w-0 flex-1 flex-col bg-canvas">
      <section aria-label="Map of the screens" className="flex min-h-0 flex-1 overflow-auto">
        <div className="relative m-auto shrink-0" style={{ width, height }}>
          <svg aria-hidden="true" width={width} height={height} className="absolute fill-none stroke-muted">
            <marker id={arrow} viewBox="0 0 8 8" refX="6" refY="4" markerWidth="6" markerHeight="6" orient="auto">
              <path d="M0 0 8 4 0 8z" className="fill-muted stroke-none" />
            </marker>
            {curves.map(({ key, path, link }) => (
              <path
                key={key}
                d={path}
                strokeWidth={1.5}
                strokeDasharray={link.controls.length ? undefined : "4 4"}
                markerEnd={`url(#${arrow})`}
              />
            ))}
          </svg>
          {draft.screens.map((screen, index) => (
            <button
              key={screen.id}
              type="button"
              onClick={() => show({ mode: "regions", screen: screen.id, box: undefined, step: undefined })}
              className="card absolute flex flex-col overflow-hidden text-left shadow-xs hover:border-strong"
              style={{ ...CARD, left: places.get(screen.id)?.x, top: places.get(screen.id)?.y }}
            >
              <ScreenThumbnail screen={screen} className="min-h-0 w-full flex-1 rounded-none border-x-0 border-t-0" />
              <span className="flex w-full items-center gap-1 px-2 py-1">
                <span className="flex-1 truncate font-medium text-xs">{screen.id}</span>
                {index === 0 && <Badge>start</Badge>}
                {screen.outcome && <Badge tone={screen.outcome === "harmed" ? "danger" : "ok"}>{screen.outcome}</Badge>}
              </span>
            </button>
          ))}
          <ul aria-label="Links">
            {curves.map(({ key, middle, link }) => (
              <li
                key={key}
                title={labelOf(link)}
                className="absolute max-w-24 -translate-1/2 truncate rounded border bg-surface px-1.5 text-2xs"
                style={{ left: middle.x, top: middle.y }}
              >
                <span className="sr-only">{`From ${link.from} to ${link.to}: `}</span>
                {labelOf(link)}
              </li>
            ))}
          </ul>
        </div>
      </section>
      <p className="px-3 py-2 text-muted text-xs">
        A solid arrow is a linked control, which a model can follow. A dashed one is only in the recorded steps. Open a
        screen to link its controls.
      </p>
    </div>
  );
}
