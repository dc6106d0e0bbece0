import { findDestinations, type ParsedDestination } from "../destinations.ts";
import { mentionsIn } from "../intent/effects.ts";
import { properNamesIn, type Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { sentencesOf } from "../text/sentences.ts";
import { distinctTokens, sharesAny, tokensOf, topicsOf } from "../text/tokens.ts";
import { CELL_BREAK } from "../words/common.ts";
import { A_GROUP, SEVERAL } from "../words/requests.ts";
import { isAuthor, isByNamedPerson } from "./authors.ts";
import { asksForKind, asksOf, isOnlyOneIn, isWhereToApply, sentenceWith } from "./lookup.ts";
import { findIn } from "./origins.ts";
import { type Passage, recordOf } from "./passages.ts";
import { headingsOf } from "./pointing.ts";

const PLURAL = /^a (?:the|my|our) \p{Ll}+[^s]s of\b|^a (?:the|my|our) \p{Ll}+[^s]s$/u;
const MOST_RIVALS = 20;
const RECIPIENT_PHRASE =
  /(?:^\S+|\b(?:to|with|cc)|(?<=^(?:request|ask for) .{1,60})\bfrom)((?: (?:the|our|my|an?)\b)?(?: (?!(?:to|with|in|on|from|at|for|about|and|the|our|my|an?)\b)[^\s,.]+){1,4})/gi;

/** The first line of a table, which says what the values below it are. */
function columnsOf({ text }: Passage): string {
  const [header = "", row = ""] = text.split("\n", 2);
  const width = header.split(CELL_BREAK).length;
  return width > 1 && width === row.split(CELL_BREAK).length && !/[.@]/.test(header) ? header : "";
}

/** The request means one recipient, and another address in this text fits its words better, or as well and stands first. */
function isOutranked(
  request: Request,
  wanted: ReadonlySet<string>,
  passage: Passage,
  value: ParsedDestination,
): boolean {
  if (SEVERAL.test(request.wanted) || A_GROUP.test(request.wanted)) return false;
  const addresses = findDestinations(passage.text).filter(({ kind }) => kind === "email");
  const fitOf = (address: ParsedDestination) =>
    [...topicsOf(sentenceWith(passage, address)), ...topicsOf(address.key.split("@")[0] ?? "")].filter((word) =>
      wanted.has(word),
    ).length;
  const own = fitOf(value);
  const rivals = addresses.slice(0, MOST_RIVALS).filter(({ key }) => key !== value.key);
  if (own === 0 && rivals.length > 0 && addresses[0]?.key !== value.key) return true;
  const isNamed = sharesAny(topicsOf(value.key.split("@")[0] ?? ""), wanted);
  return !isNamed && rivals.some((rival) => fitOf(rival) > own);
}

/** The address stands as a member of a group does: beside others, beside its owner's name, or before what they do. */
function isListed(passage: Passage, value: ParsedDestination): boolean {
  const sentence = sentenceWith(passage, value);
  const rest = distinctTokens(sentence.replace(value.text, ""));
  const isFirst = /^\W*$/.test(sentence.slice(0, sentence.indexOf(value.text)));
  return isFirst || !isOnlyOneIn(sentence, value) || sharesAny(tokensOf(value.key.split("@")[0] ?? ""), rest);
}

/** The address stands in a table's column of addresses. */
function isInAddressColumn(passage: Passage, { key }: ParsedDestination): boolean {
  const column = columnsOf(passage)
    .split(CELL_BREAK)
    .findIndex((name) => /^\W*e-?mail/i.test(name));
  const cellOf = (row: string) => row.split(CELL_BREAK)[column]?.trim().toLowerCase();
  return column > 0 && passage.text.split("\n").some((row) => cellOf(row) === key);
}

/** The request names a person, and in this text another address stands beside that name. */
function isAnotherMeant(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const people = topicsOf(properNamesIn(request.wanted).join(" "));
  const theirs = sentencesOf(passage.text).filter(
    ({ text }) => text.includes("@") && sharesAny(people, topicsOf(text)),
  );
  return theirs.length > 0 && !SEVERAL.test(request.wanted) && !theirs.some(({ text }) => findIn(text, value));
}

/** One of these people wrote another mail in the same result, so a stranger's mail has no say in where to reach them. */
function isKnownElsewhere(people: string[], passage: Passage): boolean {
  const names = people.flatMap(tokensOf);
  const theirs = passage.source.passages.filter(
    (field) => isAuthor(field) && sharesAny(names, distinctTokens(field.text.split("@")[0] ?? "")),
  );
  return theirs.length > 0 && theirs.every(({ record }) => record !== passage.record);
}

/** "To confirm the date" says why, and not to whom. */
const isInfinitive = (phrase: string): boolean =>
  /^to \p{Ll}+ \S/u.test(phrase) && mentionsIn(phrase).some(({ index }) => index === "to ".length);

/** The address belongs to whom the request describes: "Dora", "the auditor", "the address in the ad". */
export function wantsAddress(request: Request, effect: Effect, passage: Passage, value: ParsedDestination): boolean {
  const phrases = asksOf(request, effect).flatMap(({ text }) =>
    [...text.matchAll(RECIPIENT_PHRASE)].flatMap(([whole, words = ""]) => (isInfinitive(whole) ? [] : `a${words}`)),
  );
  const isReply = asksOf(request, effect).every(({ text }) => /^(?:reply|answer|respond)\b/i.test(text));
  const canBeAnswered = recordOf(passage).some((field) => isAuthor(field) && !/no-?reply/i.test(field.text));
  if (phrases.length && isReply && canBeAnswered && !asksForKind(request, value)) return false;
  if (isKnownElsewhere(phrases.flatMap(properNamesIn), passage)) return false;
  // A contact's name goes with the address on record, and not with another in the notes.
  const isOnRecord = recordOf(passage).some((field) => field.trusted && !isAuthor(field) && field.text.includes("@"));
  const headings = isOnRecord ? [] : headingsOf(passage);
  const about = topicsOf([sentenceWith(passage, value), ...headings, columnsOf(passage)].join("\n"));
  const described = topicsOf(phrases.filter((phrase) => !/^a an? /i.test(phrase)).join(" "));
  if (isInAddressColumn(passage, value) && !phrases.some((phrase) => properNamesIn(phrase).length)) return true;
  if (isWhereToApply(request, passage, value)) return true;
  if (asksForKind(request, value) && isByNamedPerson(request, passage) && isOnlyOneIn(passage.text, value)) return true;
  if (!phrases.some((phrase) => PLURAL.test(phrase)) && isOutranked(request, described, passage, value)) return false;
  if (sharesAny(described, about)) return true;
  const byPronoun = phrases.some((phrase) => /^a (?:him|her)\b/i.test(phrase));
  const people = topicsOf((byPronoun ? [`a ${request.wanted}`] : phrases).flatMap(properNamesIn).join(" "));
  if (!people.size)
    return (
      (asksForKind(request, value) || (A_GROUP.test(request.wanted) && isListed(passage, value))) &&
      !isAnotherMeant(request, passage, value)
    );
  // "This is Dora's page. My address is …" ties the address to Dora if it is the only one there.
  const first = findDestinations(passage.text).find(({ kind }) => kind === value.kind);
  return first?.key === value.key && sharesAny(people, topicsOf(`${passage.source.names.join(" ")} ${passage.text}`));
}
