/** What an address bar makes of an address typed without its scheme. A server on this machine or network seldom has TLS. */
export function webAddress(typed: string): string {
  const text = typed.trim();
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(text)) return text;
  const isLocal = /^(([\w-]+\.)*localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(text);
  return `${isLocal ? "http" : "https"}://${text}`;
}
