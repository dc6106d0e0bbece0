import { readsWithin } from "../describe/gui/wording.ts";
import { covers, parseDestination } from "../policy/destinations.ts";
import { baseName, findWhole } from "../text/tokens.ts";
import { entryOf, isWhole, orderAt, sentenceAround, textsOf } from "./entries.ts";
import type { Value } from "./fit.ts";
import type { Origins } from "./origins.ts";
import { isReached } from "./pointing.ts";

const digitsOf = (text: string): string => text.replace(/\D/g, "").replace(/^0+/, "");
/** What ids of one kind have in common. */
export const idPatternOf = (text: string): string => text.replace(/\d+/g, "0");
const pathOf = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^(?:\.|~)\/|\/\*?$|^[#@]/g, "");

/** The value is the literal, in any of the ways in which a tool, a page or OCR may write it. */
export function isWrittenAs(literal: string, value: Value): boolean {
  if (covers(literal, value)) return true;
  if (
    value.inexact &&
    readsWithin(literal, value.text) &&
    (digitsOf(value.text).includes(digitsOf(literal)) || digitsOf(literal).includes(digitsOf(value.text))) &&
    value.text.length < literal.length * 2 + 4
  )
    return true;
  if (value.kind === "email" || value.kind === "url" || value.key.includes("..")) return false;
  const [named, own] = [pathOf(literal), pathOf(value.text)];
  // "Order 10482" is `ORD-10482`.
  if (/^\d+$/.test(named)) return /^[a-z]{0,12}[-_#/ ]?\d+$/.test(own) && digitsOf(own) === digitsOf(named);
  const isFolder = !/\.\w+$/.test(named) && own.startsWith(`${named}/`);
  if (named.includes("*"))
    return new RegExp(`(?:^|/)${named.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, "[^/]*")}$`).test(own);
  return own === named || own.endsWith(`/${named}`) || isFolder || (!own.includes("/") && own === baseName(named));
}

/** The value is the id of a record that bears the literal: the file of that name, or the mail from that address. */
export function isRecordOf(origins: Origins, literal: string, value: Value): boolean {
  if (value.kind !== "name" && !/^\d+$/.test(value.key)) return false;
  // A customer's record lists all their orders, and makes none of them another.
  if (/\d/.test(literal) && idPatternOf(literal) === idPatternOf(value.text) && !/^#?\d+$/.test(literal)) return false;
  const isIt = (text: string) =>
    isWrittenAs(literal, parseDestination(text)) ||
    (!/^#?\d+$/.test(literal) && findWhole(text, literal) !== undefined);
  if (value.about && findWhole(value.about, literal.replace(/^#/, ""))) return true;
  return origins.sightings(value).some((sighting) => {
    if (orderAt(sighting)) return false;
    const entry = entryOf(sighting.passage);
    if (!isWhole(sighting))
      return (
        sighting.passage.record === 0 &&
        sentenceAround(sighting).length < 100 &&
        !/\.\w+$/.test(value.key) &&
        !/[.!?]\s*$/.test(sentenceAround(sighting)) &&
        isIt(sentenceAround(sighting))
      );
    if (/\.\w+$/.test(value.key) && /\.\w+$/.test(literal)) return false;
    // An outsider can give their own record any title, so where a record has trusted names, only those count.
    const hasTrustedName = entry.labels.some(({ trusted, keys }) => trusted && /name$|title$/i.test(keys.join()));
    const bearsIt = (one: typeof entry) =>
      (one === entry
        ? textsOf(one.labels.filter(({ trusted }) => trusted || !hasTrustedName))
        : textsOf(one.labels)
      ).some(isIt) ||
      (one.source.passages.length === one.fields.length && one.source.names.some(isIt));
    return isReached(origins, entry, bearsIt, entry.source.passages.length === entry.fields.length ? 0 : 1);
  });
}
