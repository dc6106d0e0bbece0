/** Without case, accents or hyphens, so that "popup" finds "Pop-up" and "cafe" finds "Café". */
const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}-]/gu, "")
    .toLowerCase();

/** Every word of the query stands in one of the texts. */
export function matchesWords(query: string, texts: (string | undefined)[]): boolean {
  const haystack = folded(texts.join(" "));
  return folded(query)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
