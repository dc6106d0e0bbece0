/** A part of a URL, decoded. One that is cut short or malformed stays as it is written. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const utf8 = new TextDecoder();
const MOST_LAYERS = 3;

/** A text with its escapes undone, and the escapes that this brings to light. A stray `%` spoils nothing. */
export function fullyDecoded(text: string, layers = MOST_LAYERS): string {
  if (layers === 0 || !text.includes("%")) return text;
  const decoded = text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    utf8.decode(Uint8Array.from(run.slice(1).split("%"), (pair) => Number.parseInt(pair, 16))),
  );
  return fullyDecoded(decoded, layers - 1);
}
