import { least } from "../../../core/describe/gui/boxes.ts";
import { type Box, centreOf, contains, type Point } from "../../../core/log/geometry.ts";

/** Straying sideways counts this much more than distance, so that an arrow key stays in its row or column. */
const SIDEWAYS_COST = 3;

/** The centre of the nearest box in a direction. */
export function nextTarget(boxes: Box[], from: Point, direction: Point): Point | undefined {
  const ahead = ({ x, y }: Point) => (x - from.x) * direction.x + (y - from.y) * direction.y;
  const aside = ({ x, y }: Point) => Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
  const centres = boxes.filter((box) => !contains(box, from) || ahead(centreOf(box)) > 1).map(centreOf);
  return least(
    centres.filter((centre) => ahead(centre) > 0),
    (centre) => ahead(centre) + SIDEWAYS_COST * aside(centre),
  );
}
