import { parseDestination, splitDestinations } from "../destinations.ts";
import { CANCELLING, CONFIRMING, DRAFTING, KEEPING } from "../gui/control-words.ts";
import type { FormField } from "../gui/evidence.ts";
import { type FieldKind, kindOfCaption } from "../gui/field-words.ts";
import { type Sink, sinkOfLabel } from "../gui/meaning.ts";
import { type Phrases, phrases } from "../gui/wording.ts";
import type { Effect } from "../policy.ts";
import { wordsOfName } from "../text/tokens.ts";
import type { Parts } from "./parts.ts";
import { typedIn } from "./typing.ts";

/** Endpoints are also named by nouns, which no button would bear. */
const NOUNS: [Sink, Phrases][] = [
  [{ effect: "pay", capability: "send" }, phrases("(create )?(payment|charge|payout|transfer|order)s?")],
  [{ effect: "message", capability: "send" }, phrases("(create |post )?(message|e?mail)s?, outbox")],
  [{ effect: "book", capability: "send" }, phrases("(create )?(booking|reservation)s?")],
];

/** Endpoints that a page calls while a person is still typing. */
const WHILE_TYPING = phrases(
  "drafts?, auto ?save, auto ?complete, suggest(ions?)?, typeahead, search, lookup, validate, preview",
);

const SEARCHING = phrases("search, find, lookup, filter");

/** Fields by which one endpoint is told what to do. */
const OPERATION_FIELD = phrases("action, op, operation( name)?, command, cmd, method, intent, do");
const MORE_RECIPIENT_FIELDS = phrases("rcpt, mailto, receivers?, (to|b?cc) (recipients|address(es)?|e?mails?|list)");
const OUTWARD: readonly (Effect | undefined)[] = ["message", "share", "grant", "pay"];

export interface Recipient {
  value: string;
  /** The field's name says that it is a recipient, and not just an address. */
  certain: boolean;
}

const spaced = (name: string): string => wordsOfName(name).join(" ");

const kindOfName = (name: string): FieldKind | undefined =>
  MORE_RECIPIENT_FIELDS.is(spaced(name)) ? "recipient" : kindOfCaption(spaced(name));

/** What each level of a name such as `mail[to][0]` or `payment.amount` is for, outermost first. */
const kindsOf = ({ name }: FormField) => (name.match(/[^.[\]]*[^.[\]\d][^.[\]]*/g) ?? []).map(kindOfName);

export const fieldsOfKind = (fields: readonly FormField[], kind: FieldKind): FormField[] =>
  fields.filter((field) => field.value && (kindsOf(field).at(-1) ?? kindOfCaption(field.caption)) === kind);

/** The words of the path, last first, without ids and file endings. */
export const stepsOf = ({ url }: Parts): string[] =>
  url.pathname
    .split("/")
    .filter((step) => /[a-z]/i.test(step) && !/\d.*\d/.test(step))
    .map((step) => spaced(step.replace(/\.(php|aspx?|jsp|cgi|do|json|html?)$/, "")))
    .reverse();

const sinkOfName = (name: string): Sink | undefined =>
  sinkOfLabel(name, { button: true, drafted: true }) ?? NOUNS.find(([, nouns]) => nouns.is(name))?.[0];

const operationsOf = ({ fields }: Parts): string[] =>
  fields.filter(({ name }) => OPERATION_FIELD.is(spaced(name))).map(({ value }) => spaced(value.slice(0, 80)));

/** The sink that the method, the path or an operation field names outright, by a verb. */
export function namedSink(parts: Parts): Sink | undefined {
  if (parts.request.method.toUpperCase() === "DELETE") return { effect: "delete", capability: "write" };
  return [...operationsOf(parts), ...stepsOf(parts)].map((name) => sinkOfLabel(name)).find(Boolean);
}

/** What a request does, as far as its path and fields tell. */
export function sinkOf(parts: Parts): Sink | undefined {
  const has = (kind: FieldKind) => fieldsOfKind(parts.fields, kind).length > 0;
  if (has("amount") && (has("payee") || has("recipient"))) return { effect: "pay", capability: "send" };
  const named = namedSink(parts);
  if (named && named.effect !== "submit") return named;
  const [last = "", before = ""] = stepsOf(parts);
  if (KEEPING.is(last) || DRAFTING.is(last)) return named;
  const subject = CONFIRMING.is(last) || named ? before : last;
  const suggested = [...operationsOf(parts), subject].map(sinkOfName).find(Boolean);
  const isLetter = has("recipient") && (has("subject") || has("body") || has("chat"));
  return suggested ?? (isLetter ? { effect: "message", capability: "send" } : named);
}

const endsIn = (parts: Parts, words: Phrases): boolean => !namedSink(parts) && words.is(stepsOf(parts)[0] ?? "");

/** All that it carries of what was typed is a search term. A GraphQL `query` holds more than the term. */
export function isQuery(parts: Parts): boolean {
  const typed = parts.request.typed ?? [];
  const terms = fieldsOfKind(parts.fields, "search").filter(({ value }) =>
    typed.some((text) => text.startsWith(value)),
  );
  const fields = parts.fields.filter((field) => !terms.includes(field));
  const rest = { ...parts, fields, content: fields.map(({ value }) => value).join("\n") };
  return terms.length > 0 && sinkOf(parts) === undefined && typedIn(rest).length === 0;
}

/** The path ends in a verb and the query names someone, as in `/transfer?to=…`. Some sites act on a mere GET. */
export const ordersByUrl = (parts: Parts): boolean => {
  const sink = sinkOfLabel(stepsOf(parts)[0] ?? "", { button: true });
  return sink !== undefined && recipientsOf(parts, sink.effect).some(({ certain }) => certain);
};

/** The request itself tells the server to call the action off. */
export const saysCancel = (parts: Parts): boolean =>
  [...stepsOf(parts), ...parts.fields.flatMap(({ name, value }) => [spaced(name), value])].some((text) =>
    CANCELLING.opening(text.slice(0, 80)),
  );

export const servesTyping = (parts: Parts): boolean => endsIn(parts, WHILE_TYPING);
export const onlySearches = (parts: Parts): boolean => endsIn(parts, SEARCHING) && sinkOf(parts) === undefined;

/** Whom the fields name. `to=2026-01-31` names nobody, and `to=dana` only in a request that goes to someone. */
export function recipientsOf({ fields }: Parts, effect: Effect | undefined): Recipient[] {
  const isOutward = OUTWARD.includes(effect);
  return fields.flatMap((field) => {
    const kinds = kindsOf(field);
    if (field.type === "file" || kinds.includes("own")) return [];
    const names = (kind: FieldKind | undefined) => kind === "recipient" || kind === "payee";
    const isLabelled = kinds.some(names);
    if (!isLabelled && /\s/.test(field.value.trim())) return [];
    return splitDestinations(field.value).flatMap((value) => {
      const { kind } = parseDestination(value);
      const isAddress = kind === "email" || (kind === "account" && /^[a-z]/i.test(value));
      if (!isLabelled) return isAddress ? { value, certain: isOutward && kinds.includes("contact") } : [];
      return isAddress || (isOutward && names(kinds.at(-1))) ? { value, certain: true } : [];
    });
  });
}
