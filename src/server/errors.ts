import type { ErrorHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { InputError } from "../core/errors.ts";

export class NotFound extends InputError {}

/** The request is well formed, but what it acts on has moved on. */
export class Conflict extends InputError {}

/** Every failure reaches the browser as `{error}`. */
export const answerError: ErrorHandler = (error, c) => {
  if (error instanceof NotFound) return c.json({ error: error.message }, 404);
  if (error instanceof Conflict) return c.json({ error: error.message }, 409);
  if (error instanceof InputError) return c.json({ error: error.message }, 400);
  if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
  return c.json({ error: `Sluice failed: ${error.message}` }, 500);
};
