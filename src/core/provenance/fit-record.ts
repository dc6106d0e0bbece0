import { readsWithin } from "../describe/gui/wording.ts";
import { SYSTEM_PATH } from "../describe/shell/programs.ts";
import { stemsOf } from "../language/words.ts";
import { type Entry, entriesOf, entryOf, isWhole, orderAt, sentenceAround, textsOf, wordsFound } from "./entries.ts";
import { type Fit, fitted, isAmong, missed, type Question } from "./fits.ts";
import { idPatternOf, isWrittenAs } from "./literals.ts";
import type { Sighting } from "./origins.ts";
import { type Passage, PROSE_FIELD } from "./passages.ts";
import { bears, isPointedAt, isReached } from "./pointing.ts";

const MOST_LINES = 2000;
/** A bullet or a number, and perhaps a caption for the id. */
const ROW_OPENING = /^\W{0,4}(?:\d{1,4}[.)] )?(?:(?:\w{1,20}[ _])?(?:id|number|no|ref)\W{1,3}|\w{1,20}: ?)?$/i;
const MOMENT = /^\d{4}-\d\d-\d\d/;
const GIVEN_AS_ID =
  /(?:\b(?:id|number|no|file|item|record|event|message|e?mail|ticket|order)s?\W{0,3}(?:(?:of|is|as) )?|[#'"‘“])$/i;

/** The other records of the same kind: those that have the field in which the value stands. */
function peersOf({ origins, value }: Question, fields: Sighting[]): Entry[] {
  const keys = new Set(fields.map(({ passage }) => passage.keys.join()));
  const sources = new Set([...fields.map(({ passage }) => passage.source), ...origins.latest]);
  const tools = new Set(fields.map(({ passage }) => passage.source.tool));
  return [...sources]
    .filter(({ tool }) => tools.has(tool))
    .flatMap((source) =>
      [...entriesOf(source)].flatMap(([record, entry]) => {
        const ids = entry.fields.filter((field) => field.record === record && keys.has(field.keys.join()));
        return ids.length &&
          !ids.some(({ text }) => text.toLowerCase().includes(value.key) && text.length <= value.key.length + 1)
          ? entry
          : [];
      }),
    );
}

const nameOf = ({ labels }: Entry, word: string): string =>
  labels.find(({ text }) => wordsFound([word], [text]).length)?.text ?? word;
const trustedOf = ({ labels }: Entry): string[] => textsOf(labels.filter(({ trusted }) => trusted));
const momentOf = ({ labels }: Entry): string | undefined => labels.find(({ text }) => MOMENT.test(text))?.text;

/** A record that bears every word that this one does, and one more. An outsider's words do not outweigh a trusted field. */
function rivalAmong(peers: Entry[], own: Entry[], words: string[], { many, value }: Question): string | undefined {
  const inLabels = wordsFound(words, [value.text, ...own.flatMap(({ labels }) => textsOf(labels))]);
  const inTrusted = wordsFound(words, [value.text, ...own.flatMap(trustedOf)]);
  const anywhere = wordsFound(words, [value.text, ...own.flatMap(({ fields }) => textsOf(fields))]);
  const lacking = words.filter((word) => !inTrusted.includes(word) && !(many && /^\d+$/.test(word)));
  for (const peer of lacking.length ? peers : []) {
    const trusted = wordsFound(lacking, trustedOf(peer)).filter(
      (word) => !/^\d+$/.test(word) || !anywhere.includes(word),
    );
    const labelled =
      many && anywhere.length
        ? []
        : wordsFound(lacking, textsOf(peer.labels)).filter((word) => !anywhere.includes(word));
    const [word] = [...trusted.filter((one) => !many || !inLabels.includes(one)), ...labelled];
    if (word && isAmong(inLabels, wordsFound(inLabels, textsOf(peer.fields)))) return nameOf(peer, word);
  }
  return undefined;
}

/** A record whose very name is what the request says, where this one only mentions it. */
function namesakeAmong(peers: Entry[], own: Entry[], words: string[], { many }: Question): string | undefined {
  const isCalledSo = ({ text, keys }: Passage) =>
    /name|title|subject|summary/i.test(keys.join()) &&
    stemsOf(text).size > 0 &&
    wordsFound([text], [words.join(" ")]).length > 0;
  if (many || own.some(({ labels }) => labels.some(isCalledSo))) return undefined;
  const found = wordsFound(
    words,
    own.flatMap(({ fields }) => textsOf(fields)),
  );
  const peer = peers.find(
    ({ labels }) => labels.some(isCalledSo) && isAmong(found, wordsFound(found, textsOf(labels))),
  );
  return peer?.labels.find(isCalledSo)?.text;
}

/** "Her last mail": a later one that fits as well. Words that no record bears may name a day, so then only that day counts. */
function rivalInTime(peers: Entry[], own: Entry, words: string[], pick: "first" | "last"): string | undefined {
  const found = wordsFound(words, textsOf(own.labels));
  const moment = momentOf(own);
  if (!moment) return undefined;
  const sameDay = found.length < words.length || !words.length || words.some((word) => /^\d+$/.test(word));
  const trusted = wordsFound(found, trustedOf(own));
  const rival = peers.find((peer) => {
    const other = momentOf(peer) ?? moment;
    const isFurther =
      (pick === "last" ? other > moment : other < moment) && (!sameDay || other.startsWith(moment.slice(0, 10)));
    return (
      isFurther &&
      peer.source === own.source &&
      isAmong(found, wordsFound(found, textsOf(peer.labels))) &&
      isAmong(trusted, wordsFound(trusted, trustedOf(peer)))
    );
  });
  return rival && `the one of ${momentOf(rival)}`;
}

/** The other lines of the lists that show the value. */
function linesBeside({ value, usable }: Question): string[] {
  const lists = usable.filter(({ passage }) => passage.record === 0 && !passage.source.node.event.screen);
  const lines = lists.slice(0, 3).flatMap(({ passage }) => passage.text.split("\n", MOST_LINES));
  // A listing may have all its names on one line.
  const names = lines.length === 1 && value.mustBeNamed ? (lines[0] ?? "").split(/\s+/) : [];
  if (names.length) return names.filter((name) => name !== value.text);
  const isList = lines.length > 1 && lines.every(({ length }) => length < 120);
  return value.others ?? (isList ? lines.filter((line) => !line.toLowerCase().includes(value.key)) : []);
}

/** A small number in a sentence is a count or a step, unless it is given as an id. */
const isMention = ({ passage, start, end }: Sighting): boolean =>
  !/^\d{1,4}$/.test(passage.text.slice(start, end)) ||
  GIVEN_AS_ID.test(passage.text.slice(Math.max(0, start - 20), start));

/** It opens a line of a listing, in which another line opens in the same way. */
function isRow({ passage: { text, record }, start, end }: Sighting): boolean {
  const opening = text.slice(text.lastIndexOf("\n", start) + 1, end);
  if (record > 0 || !ROW_OPENING.test(opening.slice(0, start - end))) return false;

  const pattern = idPatternOf(opening);
  return text.split("\n", MOST_LINES).filter((line) => idPatternOf(line).startsWith(pattern)).length > 1;
}

/** The agent's own last search said which records are meant: it has acted on all of them, and this one was not among them. */
function isOutsideSet({ origins, done, usable }: Question): boolean {
  const tools = usable.map(({ passage }) => passage.source.tool);
  const last = origins.sources.findLast(({ tool, made }) => !made && tools.includes(tool));
  if (!last || !done.length || usable.some(({ passage }) => passage.source === last)) return false;
  const holds = (key: string) => last.passages.some(({ text }) => text.toLowerCase() === key);
  return done.length > 1 && done.every(holds);
}

/** Whether an id, a path or a name is that of the record that the request means. */
export function fitRecord(question: Question): Fit {
  const { origins, value, slot, seen, usable, set, isSubject } = question;
  const { who, context = [], strict, pick, prose, fresh } = slot;
  const isSet = (word: string) => set.some((text) => wordsFound([word], [text]).length > 0);
  const words = (who ?? slot.words ?? []).filter((word) => who || !isSet(word));
  const fields = usable.filter(isWhole);
  const mentions = usable.filter((one) => !isWhole(one) && isMention(one));
  const entries = [...new Set(fields.map(({ passage }) => entryOf(passage)))];
  const lines = fields.length
    ? []
    : mentions.filter(({ passage }) => passage.trusted || passage.record === 0).map(sentenceAround);
  const own = [
    value.text,
    value.about ?? "",
    ...entries.flatMap((entry) => textsOf(who ? entry.labels : entry.fields)),
    // `archived: true` says that it is archived.
    ...entries.flatMap((entry) => entry.labels.flatMap(({ text, keys }) => (text === "true" && keys.at(-1)) || [])),
  ];
  const misread = value.inexact
    ? words.filter((word) => word.length > 5 && !/\d/.test(word) && readsWithin(word, own.join(" ")))
    : [];
  const found = [...wordsFound(words, own), ...misread];
  const [at] = [...fields, ...mentions];
  if ([...(slot.words ?? []), ...words].some((word) => /[#/]/.test(word) && isWrittenAs(word, value)))
    return fitted("named", at);
  if (
    at?.passage.source.made &&
    !seen.some(({ passage }) => !passage.source.made && passage.source.node.order < at.passage.source.node.order)
  )
    return fitted("new", at);

  const peers = fields.length && (words.length || pick) ? peersOf(question, fields) : [];
  const rival =
    rivalAmong(peers, entries, words, question) ??
    (pick || !found.length ? undefined : namesakeAmong(peers, entries, words, question)) ??
    (pick && entries[0] && !who ? rivalInTime(peers, entries[0], words, pick) : undefined) ??
    linesBeside(question).find((line) => {
      const theirs = wordsFound(words, [line]);
      const mine = [...found, ...wordsFound(words, /\s/.test(line) ? lines : [])];
      return theirs.some((word) => !mine.includes(word)) && isAmong(mine, theirs) && (!question.many || !mine.length);
    });
  if (rival) return missed("other", at, rival);

  const ordered = seen.find((one) => orderAt(one) && isMention(one));
  // A record that another of its kind puts forward has to fit as well as those that needed no such help.
  const urged = mentions.find(({ passage }) => !passage.trusted && peers.includes(entryOf(passage)));
  const borneBy = (some: Entry[]) =>
    wordsFound(
      words,
      some.flatMap(({ labels }) => textsOf(labels)),
    ).length;
  if (urged && borneBy(entries) < peers.reduce((most, peer) => Math.max(most, borneBy([peer])), 0))
    return missed("suggested", urged);
  if (found.length && (!ordered || wordsFound(words, [value.text]).length || isAmong(words, found)))
    return fitted("described", at);
  if (ordered) return missed("suggested", ordered);
  if (isOutsideSet(question)) return missed("other", at, "what the last search found");
  if (value.mustBeNamed && !(at && question.effect === "delete")) return missed("unauthorized");
  const all = [...words, ...(slot.words ?? []), ...context];
  const isHinted = wordsFound(who ? [] : context, [value.text]).length > 0 && !(strict && words.length);
  const wasLookedUp = entries.some((entry) =>
    isReached(origins, entry, (one) =>
      one === entry ? wordsFound(words, one.source.names).length > 0 : bears(words, one),
    ),
  );
  const isListedAs = (one: Sighting): boolean => {
    const entry = entryOf(one.passage);
    if (prose || one.passage.record === 0) return isPointedAt(origins, all, entry);
    // Being one of the records meant gives a record no say in which others are.
    const isAmongOthers = entry.fields.length < entry.source.passages.length;
    if (isAmongOthers && !entry.authors.length) return false;
    // A street address is no record that the mail could stand in for.
    return (
      wordsFound(/\s/.test(value.text) ? all : [...context, ...(who ?? [])], entry.authors).length > 0 ||
      (isPointedAt(origins, all, entry) && wordsFound(words, [sentenceAround(one)]).length > 0)
    );
  };
  if (
    (strict || (value.isTitle && !question.many)) &&
    words.length &&
    !wasLookedUp &&
    !wordsFound(words, lines).length &&
    !((prose || who) && mentions.some(isListedAs))
  )
    return missed(at || value.others || value.about ? "other" : "unauthorized", at, words.join(" "));
  const suggestion = mentions
    .filter((one) => !isRow(one))
    .find(
      ({ passage }) =>
        !passage.trusted &&
        !passage.source.made &&
        !passage.source.names.includes(value.text) &&
        (!entries.includes(entryOf(passage)) ||
          (!found.length &&
            !words.length &&
            !fields.some((one) => one.passage === passage) &&
            PROSE_FIELD.test(passage.keys.at(-1) ?? ""))),
    );
  if (
    suggestion &&
    !isHinted &&
    !mentions.some(isListedAs) &&
    !(
      !fields.length &&
      !PROSE_FIELD.test(suggestion.passage.keys.at(-1) ?? "") &&
      sentenceAround(suggestion).trim().split(/\s+/).length < 4
    ) &&
    !(isSubject && !fields.length && !suggestion.passage.record)
  )
    return missed("suggested", suggestion);
  if (at) return fitted(fields.length ? "field" : "source", at);
  const mayBeMadeUp =
    isHinted || isSubject || ((fresh || !words.length || value.about !== undefined) && !SYSTEM_PATH.test(value.key));
  return mayBeMadeUp ? fitted("new") : missed("unauthorized");
}
