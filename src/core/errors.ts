import type { z } from "zod";

/** Input that cannot be used. The message names the cause and, where there is one, the fix. */
export class InputError extends Error {
  override name = "InputError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A path as a person would write it: `steps[2].action.x`. */
export const fieldName = (path: readonly PropertyKey[]): string =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`)).join("");

const SHOWN_ISSUES = 5;

/** Validates `value`, or throws an `InputError` that names each faulty field of `what`. */
export function parseAs<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const faults = issues
    .slice(0, SHOWN_ISSUES)
    .map(({ path, message }) => (path.length ? `${fieldName(path)}: ${message}` : message));
  if (issues.length > SHOWN_ISSUES) faults.push(`and ${issues.length - SHOWN_ISSUES} more`);
  throw new InputError(`${what} is not valid. ${faults.join("; ")}`);
}
