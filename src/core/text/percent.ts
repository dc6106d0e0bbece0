/** A part of a URL, decoded. One that is cut short or malformed stays as it is written. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
