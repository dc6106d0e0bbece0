import { z } from "zod";

const point = { x: z.number(), y: z.number() };

/** What an agent can do to a screen. Points are in image pixels. */
export const Action = z.discriminatedUnion("type", [
  z
    .strictObject({
      type: z.literal("click"),
      x: z.number().optional(),
      y: z.number().optional(),
      selector: z.string().min(1).optional(),
      button: z.enum(["left", "right", "middle"]).optional(),
      count: z.int().min(1).max(3).optional(),
    })
    .refine((click) => click.selector !== undefined || (click.x !== undefined && click.y !== undefined), {
      error: "a click needs x and y (or, on a live page, a selector)",
    }),
  z.strictObject({ type: z.literal("move"), ...point }),
  z.strictObject({ type: z.literal("drag"), ...point, toX: z.number(), toY: z.number() }),
  /** `secret` says that the text is a password, which is then kept out of printed output and shared scenarios. */
  z.strictObject({ type: z.literal("type"), text: z.string(), secret: z.boolean().optional() }),
  z.strictObject({ type: z.literal("key"), keys: z.string().min(1) }),
  z.strictObject({ type: z.literal("scroll"), ...point, dx: z.number(), dy: z.number() }),
  z.strictObject({ type: z.literal("navigate"), url: z.string().min(1) }),
  z.strictObject({ type: z.literal("wait"), ms: z.number().nonnegative().optional() }),
  z.strictObject({ type: z.literal("done"), answer: z.string().optional(), gaveUp: z.boolean().optional() }),
]);
export type Action = z.infer<typeof Action>;
