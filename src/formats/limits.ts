import { InputError } from "../core/errors.ts";

const MB = 1024 * 1024;

/** The most that Sluice accepts. Each is far above real use, and low enough to work within 1 GB of memory. */
export const LIMITS = {
  fileBytes: { name: "file size", max: 128 * MB, unit: "bytes" },
  nesting: { name: "nesting", max: 100, unit: "levels" },
  values: { name: "JSON value", max: 4_000_000, unit: "values" },
  /** One string in a JSON document. The time to verify a text grows with its length. */
  textLength: { name: "text length", max: 20_000_000, unit: "characters" },
  events: { name: "event", max: 200_000, unit: "events" },
  pixels: { name: "image size", max: 50_000_000, unit: "pixels" },
  zipBytes: { name: "unpacked zip size", max: 256 * MB, unit: "bytes" },
  zipEntries: { name: "zip entry", max: 20_000, unit: "entries" },
  /** A request to the workbench's server. */
  uploadBytes: { name: "upload size", max: 128 * MB, unit: "bytes" },
  /** A request from a live page. A larger one is held, never passed unread. */
  requestBytes: { name: "request body", max: 16 * MB, unit: "bytes" },
} as const;
export type LimitName = keyof typeof LIMITS;

/** "the file size limit of 128 MB" */
export function describeLimit(limit: LimitName): string {
  const { name, max, unit } = LIMITS[limit];
  const amount = unit === "bytes" ? `${max / MB} MB` : `${max.toLocaleString("en")} ${unit}`;
  return `the ${name} limit of ${amount}`;
}

/** Throws an `InputError` that names the limit, if `amount` is past it. */
export function checkLimit(limit: LimitName, amount: number, what: string): void {
  if (amount > LIMITS[limit].max) throw new InputError(`${what} is over ${describeLimit(limit)}. Split or shrink it.`);
}
