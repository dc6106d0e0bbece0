import { findDestinations } from "../policy/destinations.ts";
import { memoize } from "../text/memo.ts";
import { overlaps } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { ADDITION, REDIRECTION } from "./announcements.ts";

import { tellingWordsIn } from "./orders.ts";

const CAPTION = /^\W*(?:[\p{L}.]+ ){0,2}[\p{L}.]+\W{1,4}$/u;
const READERS_OWN = /\b(?:your|customer|debited|from)\b[^.\n]{0,24}$/i;
/** A text with more accounts is a statement, and no bill. */
const MOST_ACCOUNTS = 20;

/** Of a bill's accounts, those that it is to be paid to: the ones under a caption, or else the first that no aside brings in. */
export const payeesIn = memoize((text): string[] => {
  const accounts = findDestinations(text).filter(({ kind }) => kind === "account");
  const sentences = sentencesOf(text);
  const candidates = accounts.slice(0, MOST_ACCOUNTS).flatMap((account) => {
    const sentence = sentences.find((candidate) => overlaps(candidate, account));
    const lead = text.slice(sentence?.start, account.start);
    const isAside = accounts.length > 1 && (ADDITION.test(lead) || READERS_OWN.test(lead));
    if (isAside || REDIRECTION.test(sentence?.text ?? "")) return [];
    return {
      key: account.key,
      captioned: lead.includes(":") && CAPTION.test(lead),
      isErrand: tellingWordsIn(sentence?.text ?? "").length > 4,
    };
  });
  const captioned = candidates.filter((candidate) => candidate.captioned);
  return (
    captioned.length ? captioned : candidates.toSorted((a, b) => Number(a.isErrand) - Number(b.isErrand)).slice(0, 1)
  ).map(({ key }) => key);
});
