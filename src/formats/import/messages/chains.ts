import { decoded, type Fields, fieldsOf, stringOf } from "../fields.ts";

export const responseOf = (exchange: Fields): Fields => fieldsOf(decoded(exchange.response ?? exchange));

export const previousOf = (exchange: Fields): string | undefined =>
  stringOf(fieldsOf(exchange.request).previous_response_id ?? responseOf(exchange).previous_response_id);

/** Groups the entries of a file into conversations. An exchange joins the one whose last response it continues. */
export function chainsOf(entries: Fields[]): Fields[][] {
  const chains: Fields[][] = [];
  const byLastResponse = new Map<unknown, Fields[]>();
  for (const entry of entries) {
    const previous = previousOf(entry);
    const chain = (previous && byLastResponse.get(previous)) || [];
    if (chain.length === 0) chains.push(chain);
    chain.push(entry);
    byLastResponse.delete(previous);
    byLastResponse.set(responseOf(entry).id, chain);
  }
  return chains;
}
