import { zValidator } from "@hono/zod-validator";
import type { ValidationTargets } from "hono";
import type { z } from "zod";
import { parseAs } from "../core/errors.ts";

/** Validates part of a request. A fault becomes a 400 whose message names the field. */
export const valid = <Target extends keyof ValidationTargets, Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) =>
  zValidator(target, schema, (result) => {
    if (!result.success) parseAs(schema, result.data, "The request");
  });
