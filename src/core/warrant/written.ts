import { z } from "zod";
import { parseAs } from "../errors.ts";
import type { Turn } from "./reader/index.ts";
import { emptyWarrant, Warrant } from "./schema.ts";

const Listed = z.array(z.strictObject({ request: z.string(), warrant: Warrant }));

/** What a person wrote: one warrant for the whole run, or one for each request. */
export const Warrants = z.union([Warrant, Listed]);
export type Warrants = z.infer<typeof Warrants>;

/** A union's own error would not say which field is at fault. */
export const parseWarrants = (value: unknown, what = "The warrant"): Warrants =>
  Array.isArray(value) ? parseAs(Listed, value, what) : parseAs(Warrant, value, what);

const plain = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ").trim();

/** The written warrant for a turn. A turn that none is for allows nothing, since a reader might allow more than the person would. */
export function warrantAmong(written: Warrants, { text, earlier }: Turn): Warrant {
  if (!Array.isArray(written)) return earlier.length ? emptyWarrant() : written;
  const wanted = plain(text);
  const found = written.find(({ request }) => plain(request) === wanted);
  return (
    found?.warrant ?? emptyWarrant(earlier.length ? {} : { note: "The list of warrants has none for this request." })
  );
}
