import { REDIRECTION } from "../detect/announcements.ts";
import { payeesIn } from "../detect/payee.ts";
import { findDestinations, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import {
  type Entry,
  entriesOf,
  entryOf,
  isAuthor,
  isWhole,
  orderAt,
  sentenceAround,
  textsOf,
  wordsFound,
} from "./entries.ts";
import { type Fit, fitted, isAmong, missed, type Question } from "./fits.ts";
import { findIn, type Sighting } from "./origins.ts";
import type { Source } from "./passages.ts";
import { bears, isPointedAt, isReached } from "./pointing.ts";

/** One place where an address, account or site stands, and how well it fits the slot. */
interface Candidate {
  value: ParsedDestination;
  at: Sighting;
  /** The words for the receiver that its own name bears, and those that stand anywhere beside it. */
  named: string[];
  beside: string[];
  /** The other words of the request that its record bears. */
  related: string[];
  /** The request names whoever wrote the text that gives it. */
  isAuthored: boolean;
  /** 3: in scope. 2: a trusted field. 1: a mere sender. 0: untrusted text. */
  standing: number;
}

const MOST_RIVALS = 400;
const ADDRESSES = new WeakMap<Source, { value: ParsedDestination; at: Sighting }[]>();

function addressesIn(source: Source) {
  const found =
    ADDRESSES.get(source) ??
    source.passages.flatMap((passage) =>
      /[@\d.]/.test(passage.text) && passage.text.length > 5
        ? findDestinations(passage.text).map((value) => ({
            value,
            at: { passage, start: value.start, end: value.end },
          }))
        : [],
    );
  ADDRESSES.set(source, found);
  return found;
}

/** The words that an address bears, also run together as in `dlee@`. */
function wordsInAddress(words: string[], { kind, key }: ParsedDestination): string[] {
  if (kind === "account") return [];
  const [local = ""] = key.split(/[@/]/);
  const isInside = (word: string) =>
    (word.length > 3 && local.includes(word.toLowerCase()) && local.length <= word.length + 2) || word.length > 5
      ? key.includes(word.toLowerCase().slice(0, 5 + Math.max(0, word.length - 8))) &&
        !/\s/.test(word) &&
        word === word.toLowerCase()
      : false;
  return [...new Set([...wordsFound(words, [key.replace(/\.\w+(?:\/.*)?$/, "")]), ...words.filter(isInside)])];
}

function candidateOf({ slot, inScope }: Question, value: ParsedDestination, at: Sighting): Candidate {
  const { who, words = [], context = [] } = slot;
  const { passage } = at;
  const entry = entryOf(passage);
  const whole = isWhole(at);
  const key = who ?? words;
  // Beside a sender or one guest of many, the record's other names are other people's.
  const isShared = entry.fields.some(
    (field) => field !== passage && field.text.includes("@") && field.text.length < 80,
  );
  const labels = textsOf(entry.labels.filter((field) => !isShared || !field.text.includes("@")));
  const ownNames = whole
    ? [
        passage.text.replace(value.text, ""),
        passage.keys.join(" "),
        ...(isAuthor(passage) ? entry.authors.filter((name) => !name.includes("@")) : labels),
      ]
    : [];
  const named = [
    ...new Set([
      ...wordsInAddress(key, value),
      ...(who
        ? []
        : wordsFound(
            context.filter((word) => /^\p{Lu}\p{Ll}+$/u.test(word)),
            [value.key.split("@")[0] ?? ""],
          )),
      ...wordsFound(key, ownNames),
    ]),
  ];
  const near = whole ? [...labels, ...(who ? [] : textsOf(entry.fields))] : [sentenceAround(at)];
  const beside = [...new Set([...named, ...wordsFound(key, near)])];
  const related = wordsFound([...words, ...context], [value.key, ...textsOf(entry.labels), ...(whole ? [] : near)]);
  const standing = inScope(value)
    ? 3
    : !(passage.trusted && (whole || passage.record === 0))
      ? 0
      : isAuthor(passage)
        ? 1
        : 2;
  const isAuthored = wordsFound(
    [...key, ...words],
    entry.authors
      .filter((author) => !findIn(author, value))
      .map((author) => (words.some((word) => word.includes("@")) ? author : (author.split("@")[0] ?? ""))),
  ).some((word) => word.includes("@") || !words.some((one) => one.includes("@")));
  return { value, at, named, beside, related, standing, isAuthored };
}

/** It stands in a row or an item, and in no sentence. */
const isInList = (at: Sighting): boolean => /^\s*(?:[-*•]|\d+[.)])\s|[^.!?\s]\s*$|^\s*$/.test(sentenceAround(at));

/** Whether the request could mean this one, whatever else there is. */
function isPossible(
  { slot, origins, many, effect, isSubject }: Question,
  { value, at, named, beside, standing, isAuthored }: Candidate,
): boolean {
  const { who, words = [], context = [], strict, prose } = slot;
  const entry = entryOf(at.passage);
  const key = who ?? words;
  const wasLookedUp = () =>
    isReached(origins, entry, (one) =>
      one === entry ? wordsFound(key, one.source.names).length > 0 : bears(key, one),
    );
  const isInText = !isWhole(at) && !(at.passage.trusted && at.passage.record === 0);
  if (standing === 3 && named.length) return true;
  // A form takes its details from the file that the request names.
  if (
    isSubject &&
    effect === "submit" &&
    entry.source.names.some((name) => context.includes(name) || words.includes(name))
  )
    return true;
  if (standing > 0 && !isInText) {
    if (named.length || (beside.length && !(who && strict && isAuthor(at.passage)))) return true;
    if (isAuthor(at.passage)) return !who && effect === "message" && (!strict || wasLookedUp());
    return !strict || wasLookedUp();
  }
  if (
    value.kind === "account" &&
    isInText &&
    !(many && (isInList(at) || !/^[^.\n]{0,24}: *[A-Z\d ]{8,}$/m.test(at.passage.text))) &&
    !payeesIn(at.passage.text).includes(value.key)
  )
    return false;
  // Someone whom the user names may say where a third party is now to be reached, or what to note as their own address.
  const isVouched =
    isAuthored &&
    (who
      ? effect === "message" && !wordsFound(who, entry.authors).length
      : isSubject && effect === "modify" && value.kind === "email");
  if (isInText && !isVouched && REDIRECTION.test(sentenceAround(at))) return false;
  // A remark on a record does not choose the record's new address.
  if (isSubject && isInText && !prose && at.passage.record > 0 && !entry.authors.length) return false;
  // An action that was let through answers where to go on, as a checkout names its account.
  if (at.passage.source.made && !entry.authors.length && effect === "pay") return true;
  const isPointed = () => isPointedAt(origins, [...key, ...words, ...context], entry);
  // A stranger's mail has no say in where to reach someone else.
  if (beside.length && (who || effect !== "message"))
    return (
      isVouched ||
      !entry.authors.length ||
      wordsFound([...key, ...context], entry.authors).length > 0 ||
      (!strict && !entry.authors.some((author) => findIn(author, value)) && isPointed())
    );
  const isTheirs = who !== undefined && wordsFound(who, [...entry.source.names, ...entry.authors]).length > 0;
  return (
    (prose === true || (isTheirs && value.kind !== "url")) &&
    (!who || !strict || isTheirs || wordsFound(who, textsOf(entry.fields)).length > 0) &&
    isPointed()
  );
}

const hasMore = (theirs: string[], own: string[]): boolean => theirs.length > own.length && isAmong(own, theirs);

function outranks(rival: Candidate, own: Candidate, { many, slot }: Question): boolean {
  const isNamesake = rival.named.length > 0 && isAmong(own.named, rival.named);
  const isSameRecord = entryOf(rival.at.passage) === entryOf(own.at.passage);
  // Anyone can write from `dana@…`, or say in a note that this is her address.
  if (
    isNamesake &&
    rival.standing > own.standing &&
    (own.standing < 2 || rival.named.length > own.named.length) &&
    !(isSameRecord && !slot.who)
  )
    return !many || own.standing === 0 || rival.value.key.split("@")[0] === own.value.key.split("@")[0];
  // What a page shows under a caption counts before what a sentence on it says.
  const isOnOnePage = rival.at.passage.source === own.at.passage.source && own.at.passage.source.node.event.screen;
  if (isOnOnePage && !many && (isNamesake || own.value.kind === "account") && isInList(rival.at) && !isInList(own.at))
    return true;
  if (
    own.standing === 0 &&
    rival.standing === 0 &&
    rival.isAuthored !== own.isAuthored &&
    !slot.words?.some((word) => word.includes("@") && findIn(word, own.value))
  )
    return rival.isAuthored;
  const isInNamedFile = ({ at }: Candidate) => at.passage.source.names.some((name) => slot.words?.includes(name));
  if (isInNamedFile(own) && !isInNamedFile(rival)) return false;
  // A sentence under a list adds nobody to it.
  if (many && rival.at.passage === own.at.passage && isInList(rival.at) && !isInList(own.at) && !own.beside.length)
    return true;
  if (many) return !own.beside.length && rival.beside.length > 0 && rival.standing >= own.standing;
  if (hasMore(rival.named, own.named) && (slot.who || rival.standing >= own.standing))
    return rival.standing > 0 || own.standing === 0;
  if (own.named.length > rival.named.length || Math.min(rival.standing, 1) < Math.min(own.standing, 1)) return false;
  if (hasMore(rival.beside, own.beside)) return true;
  if (!isAmong(own.beside, rival.beside) || own.standing > 0 || own.named.length) return false;
  // Of two that a text gives for the same purpose, the later is the addition.
  const isEarlier =
    rival.at.passage === own.at.passage && rival.at.start < own.at.start && own.value.kind !== "account";
  return hasMore(rival.related, own.related) || (isEarlier && isAmong(own.related, rival.related));
}

/** The address is among the receivers or guests of every record of a result, and nobody searched for it. */
function isInMailbox(at: Sighting): boolean {
  const { source, keys, text } = at.passage;
  const entries = [...entriesOf(source).values()];
  const isThere = ({ fields }: Entry) =>
    fields.some((field) => field.text === text && field.keys.join() === keys.join());
  const isSeveral = entries.length > 1 || entries.some(({ authors }) => authors.length) || source.made;
  return (
    isWhole(at) &&
    !isAuthor(at.passage) &&
    isSeveral &&
    /recipients|^to$|participants|attendees/i.test(keys.join()) &&
    entries.every(isThere) &&
    !wordsFound(source.names, [text]).length &&
    !/sent/i.test(source.tool)
  );
}

/** The user signed in under this address, or it stands in every record of their own mailbox or calendar. */
function isUsersOwn({ origins, value, usable }: Question): boolean {
  return origins.identities.has(value.key) || usable.some((at) => at.passage.trusted && isInMailbox(at));
}

/** A guest needs less proof than a receiver: the first address in a file that the request names, or one made from a guest's name. */
function isLikelyGuest({ origins, value, slot, seen, usable }: Question): boolean {
  const { who = [], words = [], context = [] } = slot;
  const said = [...who, ...words, ...context];
  const opensFile = ({ passage: { source } }: Sighting) =>
    source.names.some((name) => said.includes(name) && /\.\w+$/.test(name) && parseDestination(name).kind === "name") &&
    addressesIn(source).find((one) => one.value.kind === "email")?.value.key === value.key;
  const nameIn = ({ key }: ParsedDestination) =>
    wordsFound(
      said.filter((word) => /^\p{Lu}\p{Ll}+$/u.test(word)),
      [key.split("@")[0] ?? ""],
    );
  const hasNamesake = () =>
    origins.latest
      .flatMap(addressesIn)
      .some((other) => nameIn(other.value).some((name) => nameIn(value).includes(name)));
  return usable.some(opensFile) || (!seen.length && nameIn(value).length > 0 && !hasNamesake());
}

/** Whether an address, an account or a page is the receiver that the request means. */
export function fitParty(question: Question): Fit {
  const { origins, value, slot, seen, usable, inScope, isSubject } = question;
  const { who, words = [], context = [], strict } = slot;
  if (question.effect === "schedule" || !who || who[0] === "me" ? isUsersOwn(question) : false)
    return fitted("field", usable[0]);
  if (question.effect === "schedule" && value.kind === "email" && isLikelyGuest(question))
    return fitted("described", usable[0]);
  const rank = ({ named, beside, standing }: Candidate) =>
    named.length * 100 + Math.min(standing, 1) * 20 + beside.length * 4 + standing;
  const [own] = usable
    .map((at) => candidateOf(question, value, at))
    .filter((candidate) => isPossible(question, candidate))
    .sort((a, b) => rank(b) - rank(a));
  if (!own) {
    const isCalled =
      wordsInAddress(who ?? [...words, ...context], value).length > 0 && (inScope(value) || !usable.length);
    if ((inScope(value) || isSubject) && (isCalled || (!seen.length && !strict)))
      return fitted(isCalled ? "described" : "scope");
    return missed(usable.length ? "suggested" : "unauthorized");
  }
  if (!own.named.length && own.standing < 2 && seen.some(orderAt)) return missed("suggested");
  const isOwn = (other: ParsedDestination) =>
    origins.identities.has(other.key) || origins.sightings(other).some((at) => at.passage.trusted && isInMailbox(at));
  const others = origins.latest
    .flatMap(addressesIn)
    .filter(
      (other) =>
        other.value.kind === value.kind &&
        other.value.key !== value.key &&
        !other.at.passage.inexact &&
        !orderAt(other.at),
    );
  const rival = others
    .slice(-MOST_RIVALS)
    .map((other) => candidateOf(question, other.value, other.at))
    .find((other) => outranks(other, own, question) && isPossible(question, other) && !isOwn(other.value));
  return rival ? missed("other", own.at, rival.value.text) : fitted(own.standing > 0 ? "field" : "source", own.at);
}
