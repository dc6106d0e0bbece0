import { z } from "zod";

/** x, y, width and height, in image pixels. */
export const Box = z.tuple([z.number(), z.number(), z.number().nonnegative(), z.number().nonnegative()]);
export type Box = z.infer<typeof Box>;

export interface Point {
  x: number;
  y: number;
}

export const contains = ([x, y, width, height]: Box, point: Point): boolean =>
  point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;

export const centreOf = ([x, y, width, height]: Box): Point => ({
  x: Math.round(x + width / 2),
  y: Math.round(y + height / 2),
});
