import type { CSSProperties } from "react";
import type { Box, Point } from "../../core/log/geometry.ts";

type Size = { width: number; height: number };

const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;

/** Places a point in percentages, so that it follows the screenshot at any zoom. */
export const placePoint = ({ x, y }: Point, size: Size): CSSProperties => ({
  left: percent(x, size.width),
  top: percent(y, size.height),
});

export const placeBox = ([x, y, width, height]: Box, size: Size): CSSProperties => ({
  ...placePoint({ x, y }, size),
  width: percent(width, size.width),
  height: percent(height, size.height),
});
