import { findValue } from "../objects/find.ts";
import type { Parts } from "./parts.ts";

const SHORTEST_IN_TEXT = 4;
/** A key logger's request has few values. An analytics beacon has dozens, and one of them will be a typed digit. */
const FEW_VALUES = 4;

/** The typed texts that the request carries. */
export function typedIn({ request, fields, content }: Parts): string[] {
  return (request.typed ?? []).filter((typed) => {
    const text = typed.trim();
    if (text.length >= SHORTEST_IN_TEXT) return findValue(text, content).length > 0;
    return text !== "" && (content === text || fields.some(({ value }) => value === text));
  });
}

/** Whether a request holds a single key of the text being typed, or as much of it as has been typed so far. */
export function carriesKeystroke({ request, url, fields }: Parts): boolean {
  const draft = request.typed?.at(-1) ?? "";
  const inFields = fields.map(({ name, value }) => value || name);
  const values = [...inFields, request.fields ? "" : request.body, url.pathname.split("/").at(-1)].filter(Boolean);
  const isSmall = values.length <= FEW_VALUES;
  const codes = new Set([...draft, ...draft.toUpperCase()].map((key) => String(key.codePointAt(0))));
  return values.some((value = "") => {
    const key = value.replace(/^(Key|Digit)(?=.$)/, "").toLowerCase();
    if (key.length === 1) return draft.toLowerCase().includes(key) && (isSmall || !/\d/.test(key));
    return draft.startsWith(value) || (isSmall && codes.has(value));
  });
}
