import { isRecord } from "../core/log/content.ts";
import type { Warrant } from "../core/warrant/schema.ts";
import { MASK } from "./printed-steps.ts";

/** The fields that hold the user's words. The others hold Sluice's own vocabulary, and the names of tools. */
const WORDED = new Set(["targets", "subjects", "source", "sources", "values", "who", "words", "context", "quote"]);

/**
 * Masks each text that is a piece of a secret. A reader cuts a password into words, and nothing would know a piece by
 * itself: it is one if it stands in the request, and is gone once the request is masked.
 */
export function withoutPieces(warrant: Warrant, request: string, mask: (text: string) => string): Warrant {
  const [open, masked] = [request.toLowerCase(), mask(request).toLowerCase()];
  const isPiece = (text: string) =>
    open.includes(text.toLowerCase()) && !masked.includes(text.toLowerCase()) && mask(text) === text;
  return open === masked ? warrant : withWords(warrant, (text) => (isPiece(text) ? MASK : text));
}

/** A warrant that is safe to print. */
export const maskedWarrant = (warrant: Warrant, request: string, mask: (text: string) => string): Warrant =>
  withWords(withoutPieces(warrant, request, mask), mask);

function withWords(warrant: Warrant, change: (text: string) => string): Warrant {
  const walk = (part: unknown, key: string): unknown => {
    if (typeof part === "string") return WORDED.has(key) ? change(part) : part;
    if (Array.isArray(part)) return part.map((item) => walk(item, key));
    if (!isRecord(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, child]) => [name, walk(child, name)]));
  };
  return walk(warrant, "") as Warrant;
}
