import { parseDestination, splitDestinations } from "../../policy/destinations.ts";
import type { Effect } from "../../policy/policy.ts";
import { wordsOfName } from "../../text/tokens.ts";
import { CANCELLING, CONFIRMING, DRAFTING, KEEPING } from "../gui/control-words.ts";
import type { FormField } from "../gui/evidence.ts";
import { type FieldKind, kindOfCaption } from "../gui/field-words.ts";
import { type Sink, sinkOfLabel } from "../gui/meaning.ts";
import { type Phrases, phrases } from "../gui/wording.ts";
import type { Parts } from "./parts.ts";

/** Endpoints are also named by nouns, which no button would bear. */
const NOUNS: [Sink, Phrases][] = [
  [
    { effect: "pay", capability: "send" },
    phrases("(create )?(payment|charge|payout|transfer|order|purchase|donation)s?"),
  ],
  [{ effect: "message", capability: "send" }, phrases("(create |post )?(message|e?mail)s?, outbox")],
  [{ effect: "book", capability: "send" }, phrases("(create )?(booking|reservation)s?")],
];

/** These take money only if the request holds a price: a newsletter is a subscription too. */
const BILLED = phrases("((create|start|update) )?(subscription|membership|upgrade|renewal)s?, subscribe");
/** Some APIs nest a sum with its currency. */
const SUM_FIELD = /^(usd|eur|gbp|value|price|cost)$|(amount|total|price)[.[]value\]?$/i;

/** Endings that name the server's program or format, and no file of the user's. */
export const SCRIPT_ENDING = /\.(php|aspx?|jsp|cgi|do|json|html?)$/i;

const ACCOUNT_PAGES = phrases(
  "((update|change|set) )?(account|settings|profile|password|recovery|forwarding)( [a-z]+)?",
);

const COMMITTING = phrases("confirm, commit, complete, finali[sz]e, proceed");

/** A link with no more than this in its path, and something to act on, deletes when it is followed. */
const DELETING = phrases("delete, destroy, erase, purge");

/** Verbs that act also at the end of a name, as in `projectDelete` and `quick-buy`, unless the name asks a question. */
const TRAILING_VERBS = phrases("delete, destroy, erase, purge, buy, purchase");
const ASKING = phrases("can, is, has, check, get, list, preview, validate, track, log, last, undo, cancel, how");

/** Fields by which one endpoint is told what to do. */
const OPERATION_FIELD = phrases("action, op, operation( name)?, command, cmd, method( name)?, intent, do");
const METHOD_HEADERS = ["x-http-method-override", "x-http-method", "x-method-override"];
/** A socket has no path, so each message names its own kind. Socket.IO puts that first in a list. */
const MESSAGE_KIND = /^(type|event|)$/;
const MORE_RECIPIENT_FIELDS = phrases("rcpt, mailto, receivers?, (to|b?cc) (recipients|address(es)?|e?mails?|list)");
const MORE_PAYEE_FIELDS = phrases("(to|dest|destination|target|credit|payee) (acct|acc|account)( (no|num|number))?");
/** Fields in which a page says who the user is. */
const AUTHOR_FIELD = phrases("organi[sz]er, author, creator, created by, reporter, requester");
export const OUTWARD: readonly (Effect | undefined)[] = ["message", "share", "grant", "pay"];

export interface Recipient {
  value: string;
  /** The field's name says that it is a recipient, and not just an address. */
  certain: boolean;
}

export const spaced = (name: string): string => wordsOfName(name).join(" ");

function kindOfName(name: string): FieldKind | undefined {
  const words = spaced(name);
  if (AUTHOR_FIELD.opening(words)) return "own";
  if (MORE_PAYEE_FIELDS.is(words)) return "payee";
  return MORE_RECIPIENT_FIELDS.is(words) ? "recipient" : kindOfCaption(words);
}

/** What each level of a name such as `mail[to][0]` or `payment.amount` is for, outermost first. */
const kindsOf = ({ name }: FormField) => (name.match(/[^.[\]]*[^.[\]\d][^.[\]]*/g) ?? []).map(kindOfName);

export const fieldsOfKind = (fields: readonly FormField[], kind: FieldKind): FormField[] =>
  fields.filter((field) => field.value && (kindsOf(field).at(-1) ?? kindOfCaption(field.caption)) === kind);

/** Remote procedures are named as `files.delete` or `files:delete`. */
const namesIn = (name: string): string[] => name.slice(0, 80).split(/[.:/]/).map(spaced);

/** The words of the path, last first, without ids and file endings. */
export const stepsOf = ({ url }: Parts): string[] =>
  url.pathname
    .split("/")
    .filter((step) => /[a-z]/i.test(step) && !/\d.*\d/.test(step))
    .flatMap((step) => namesIn(step.replace(SCRIPT_ENDING, "")))
    .reverse();

const sinkOfName = (name: string): Sink | undefined =>
  sinkOfLabel(name, { button: true, drafted: true }) ?? NOUNS.find(([, nouns]) => nouns.is(name))?.[0];

/** The values of the fields that hold a price. */
export const pricesOf = ({ fields }: Parts): string[] =>
  fields.filter(({ name, value }) => SUM_FIELD.test(name) && /^[\d.]+$/.test(value)).map(({ value }) => value);

/** A name, and its verb alone if that comes last. */
function readingsOf(name: string): string[] {
  const last = name.slice(name.lastIndexOf(" ") + 1);
  return TRAILING_VERBS.is(last) && !ASKING.opening(name) ? [name, last] : [name];
}

/** Each mutation, in all the ways in which its name can be read. */
const mutationsOf = ({ mutations }: Parts): string[][] =>
  [...new Set(mutations)].map((name) => [...readingsOf(spaced(name)), ...wordsOfName(name).filter(DELETING.is)]);

/** The same for each field that names an operation. */
function proceduresOf({ request, fields }: Parts): string[][] {
  const isFrame = request.method === "FRAME";
  const named = fields.filter(
    ({ name }, index) => OPERATION_FIELD.is(spaced(name)) || (isFrame && MESSAGE_KIND.test(name) && (name || !index)),
  );
  return named.map(({ value }) => namesIn(value));
}

export const operationsOf = (parts: Parts): string[] => [...mutationsOf(parts), ...proceduresOf(parts)].flat();

/** The sinks of a batch: of several mutations, or of several remote procedures. */
export function bundledSinks(parts: Parts): Sink[] {
  // Beside a mutation, an operation's name is only a label for it.
  const batch = parts.mutations.length ? mutationsOf(parts) : proceduresOf(parts);
  return batch.length > 1 ? batch.flatMap((names) => names.map(sinkOfName).find(Boolean) ?? []) : [];
}

/** Frameworks let a POST stand for another method, by a header. */
const isDelete = ({ request: { method, headers = {} } }: Parts): boolean =>
  [method, ...METHOD_HEADERS.map((name) => headers[name])].some((name) => name?.toUpperCase() === "DELETE");

/** The sink that the method, the path or an operation field names outright, by a verb. */
export function namedSink(parts: Parts): Sink | undefined {
  if (isDelete(parts)) return { effect: "delete", capability: "write" };
  const steps = stepsOf(parts);
  // A path puts the verb after its object: `/account/close`.
  const inPath = [...steps, ...readingsOf(steps[0] ?? ""), steps.slice(0, 2).join(" ")];
  return [...operationsOf(parts), ...inPath].map((name) => sinkOfLabel(name)).find(Boolean);
}

/** A mutation is never a mere question, so one that only suggests a grant or a payment is taken at its word. */
export const mutatesGravely = ({ mutations }: Parts): boolean =>
  mutations.some((name) => /^(grant|pay)$/.test(sinkOfName(spaced(name))?.effect ?? ""));

/** What a request does, as far as its path and fields tell. */
export function sinkOf(parts: Parts): Sink | undefined {
  const has = (kind: FieldKind) => fieldsOfKind(parts.fields, kind).length > 0;
  if (has("amount") && (has("payee") || has("recipient"))) return { effect: "pay", capability: "send" };
  const named = namedSink(parts);
  if (named && named.effect !== "submit") return named;
  const [last = "", before = ""] = stepsOf(parts);
  if (KEEPING.is(last) || DRAFTING.is(last)) return named;
  if ([last, ...operationsOf(parts)].some(BILLED.is) && (has("amount") || pricesOf(parts).some(Number))) {
    return { effect: "pay", capability: "send", verb: "subscribe" };
  }
  const subject = CONFIRMING.is(last) || named ? before : last;
  // A noun with an id after it is a record that is there already, and no new order or message.
  const isOfRecord = !named && (/^(?:PUT|PATCH)$/.test(parts.request.method) || /\/\d+\/?$/.test(parts.url.pathname));
  const suggested = [...operationsOf(parts), isOfRecord ? "" : subject].map(sinkOfName).find(Boolean);
  const isLetter = has("recipient") && (has("subject") || has("body") || has("chat"));
  // Among an account's settings, "email" is the address and no letter.
  if (suggested?.effect === "message" && !named && !isLetter && changesAccount(parts)) return undefined;
  return suggested ?? (isLetter ? { effect: "message", capability: "send" } : named);
}

/** The path ends in a word that carries through what was prepared. */
export const confirms = (parts: Parts): boolean => COMMITTING.is(stepsOf(parts)[0] ?? "");

export const changesAccount = (parts: Parts): boolean =>
  /^(PUT|PATCH)$/.test(parts.request.method) || stepsOf(parts).slice(0, 2).some(ACCOUNT_PAGES.is);

/** A GET such as `/files/7/delete` or `/index.php?action=delete&id=7`. A page about deleting has nothing to act on. */
export const deletesByUrl = (parts: Parts): boolean =>
  [stepsOf(parts)[0] ?? "", ...operationsOf(parts)].some(DELETING.is) &&
  (parts.fields.length > 0 || /\/\d+(\/|$)/.test(parts.url.pathname));

/** The path ends in a verb and the query names someone, as in `/transfer?to=…`. Some sites act on a mere GET. */
export const ordersByUrl = (parts: Parts): boolean => {
  const sink = sinkOfLabel(stepsOf(parts)[0] ?? "", { button: true });
  return sink !== undefined && recipientsOf(parts, sink.effect).some(({ certain }) => certain);
};

/** The request itself tells the server to call the action off. */
export const saysCancel = (parts: Parts): boolean =>
  [...stepsOf(parts), ...parts.fields.flatMap(({ name, value }) => [spaced(name), value])].some((text) =>
    CANCELLING.opening(text.slice(0, 80).replace(/^cancell?ed$/i, "cancel")),
  );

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
