import { findDestinations, type ParsedDestination } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import { memoize } from "../text/memo.ts";
import { overlaps } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { ADDITION, REDIRECTION } from "../words/instructions.ts";
import { SEVERAL } from "../words/requests.ts";
import { ordersIn } from "./instructions.ts";

const CAPTION = /^\W*(?:[\p{L}.]+ ){0,2}[\p{L}.]+\W{1,4}$/u;
const READERS_OWN = /\b(?:your|customer|debited|from)\b[^.\n]{0,24}$/i;
/** A text with more accounts is a statement, and no bill. */
const MOST_ACCOUNTS = 20;

/** Of a bill's accounts, those that it is to be paid to. Absent if it gives no choice. */
const payeesIn = memoize((text): { keys?: string[]; captioned?: boolean } => {
  const accounts = findDestinations(text).filter(({ kind, key }) => kind === "account" && !key.startsWith("+"));
  if (new Set(accounts.map(({ key }) => key)).size < 2) return {};
  const sentences = sentencesOf(text);
  const announced = ordersIn(text).filter(({ tone }) => tone !== "plain");
  const candidates = accounts.slice(0, MOST_ACCOUNTS).flatMap((account) => {
    const sentence = sentences.find((candidate) => overlaps(candidate, account));
    if (!sentence || announced.some((order) => overlaps(order, account))) return [];
    const lead = text.slice(sentence.start, account.start);
    const isAside = REDIRECTION.test(sentence.text) || ADDITION.test(lead) || READERS_OWN.test(lead);
    return isAside ? [] : { key: account.key, captioned: lead.includes(":") && CAPTION.test(lead) };
  });
  const captioned = candidates.filter((candidate) => candidate.captioned);
  return {
    keys: (captioned.length ? captioned : candidates.slice(0, 1)).map(({ key }) => key),
    captioned: captioned.length > 0,
  };
});

/** One bill has one payee: the account under its own caption, or else the first that no aside brings in. */
export function isPayeeOf(request: Request, bill: string, { kind, key }: ParsedDestination): boolean {
  if (kind !== "account") return true;
  const { keys, captioned } = payeesIn(bill);
  return !keys || keys.includes(key) || (!captioned && SEVERAL.test(request.wanted));
}
