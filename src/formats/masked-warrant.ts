import { maskOfWarrants } from "../core/explain/account.ts";
import { isRecord } from "../core/log/content.ts";
import type { Warrant } from "../core/warrant/schema.ts";

/** The fields that hold the user's words. The others hold Sluice's own vocabulary, and the names of tools. */
const WORDED = new Set(["targets", "subjects", "source", "sources", "values", "who", "words", "context", "quote"]);

/** A warrant that is safe to print or hand over: `mask` hides the request's secrets, and their pieces are masked too. */
export function maskedWarrant(warrant: Warrant, request: string, mask: (text: string) => string): Warrant {
  const change = maskOfWarrants([request], mask);
  const walk = (part: unknown, key: string): unknown => {
    if (typeof part === "string") return WORDED.has(key) ? change(part) : part;
    if (Array.isArray(part)) return part.map((item) => walk(item, key));
    if (!isRecord(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, child]) => [name, walk(child, name)]));
  };
  return walk(warrant, "") as Warrant;
}
