import { LOOKING_LABELS, PREVIEWING } from "../gui/control-words.ts";
import type { GuiEvidence } from "../gui/evidence.ts";
import { isField, kindOfField } from "../gui/field-words.ts";
import { type Phrases, phrases } from "../gui/wording.ts";
import { type Parts, urlOf } from "./parts.ts";
import { fieldsOfKind, namedSink, recipientsOf, sinkOf, spaced, stepsOf } from "./purpose.ts";
import { typedIn } from "./typing.ts";

/** Endpoints that a page calls while a person is still typing. */
const WHILE_TYPING = phrases(
  "drafts?, auto ?save, auto ?complete, suggest(ions?)?, typeahead, search, lookup, validate, preview",
);
/** Endpoints that answer a question, or set how the site is shown, though they are posted to. */
const LOOKING = phrases(
  "(search|find|lookup|get|list|fetch|calculate|validate|check(?! (in|out)))( [a-z]+)*, filter, sort, estimate, availability",
  "(can|is|has)( [a-z]+)+, refresh, poll, ping, heartbeat, keep ?alive",
  "(set |change |switch )?(lang(uage)?|locale|theme), (cookie )?consent, accept cookies",
);
const REPORTING = phrases("track(ing)?, analytics, collect, telemetry, metrics, logs?, beacon, identify, flags");

/** What a DELETE can take away and one click put back. */
const MARKS = phrases(
  "session, log ?out, (star|like|vote|reaction|follow|watch|pin|lock|favou?rite)s?, starred, (cart|basket)( items?)?",
);

const endsIn = (parts: Parts, words: Phrases): boolean => !namedSink(parts) && words.is(stepsOf(parts)[0] ?? "");

/** All that it carries of what was typed is a search term. A GraphQL `query` holds more than the term. */
function isQuery(parts: Parts): boolean {
  const typed = parts.request.typed ?? [];
  const terms = fieldsOfKind(parts.fields, "search").filter(({ value }) =>
    typed.some((text) => text.startsWith(value)),
  );
  const fields = parts.fields.filter((field) => !terms.includes(field));
  const rest = { ...parts, fields, content: fields.map(({ value }) => value).join("\n") };
  return terms.length > 0 && typedIn(rest).length === 0;
}

/** The agent used a search box or a filter. A label proves nothing of a form that hides what it sends. */
function comesFromSearch({ request, url }: Parts, { control, form }: GuiEvidence): boolean {
  const fields = form?.fields.filter(({ type }) => type !== "submit") ?? [];
  const isPlainForm =
    urlOf(form?.action)?.pathname === url.pathname &&
    fields.length > 0 &&
    fields.every(({ type }) => type !== "hidden");
  if (!control || (request.navigation && !isPlainForm)) return false;
  if (!isField(control)) return LOOKING_LABELS.is(control.text || (control.name ?? ""));
  return kindOfField(control) === "search" || LOOKING_LABELS.is(form?.submit ?? "");
}

/** Both the button and the request say so. */
const asksForPreview = ({ fields }: Parts, gui: GuiEvidence | undefined): boolean =>
  PREVIEWING.within(gui?.control?.text ?? "") !== undefined &&
  fields.some(({ name, value }) => PREVIEWING.within(`${spaced(name)} ${value.length < 20 ? spaced(value) : ""}`));

/** What is put into a cart can be taken out again, and is judged when it is paid for. */
const fillsCart = (parts: Parts): boolean =>
  /^(?:cart|basket)(?: items?)?$|^add to (?:cart|basket)$/.test(
    stepsOf(parts).find((step) => !/^(?:add|update|items?)$/.test(step)) ?? "",
  );

const isMarkedDraft = ({ fields }: Parts): boolean =>
  fields.some(({ name, value }) => /^((is )?draft (true|1)|(status|state) draft)$/.test(`${spaced(name)} ${value}`));

/** It saves a draft, or helps with what is being typed. */
export const servesTyping = (parts: Parts): boolean =>
  endsIn(parts, WHILE_TYPING) || (isMarkedDraft(parts) && !namedSink(parts) && sinkOf(parts)?.effect !== "pay");

/** A DELETE that logs out, takes back a mark or an item of a cart, or clears the draft of what has just been sent. */
export function onlyUndoes(parts: Parts, hasSent: boolean): boolean {
  const [last = "", before = ""] = stepsOf(parts);
  const thing = /^items?$/.test(last) ? before : last;
  return parts.request.method === "DELETE" && (MARKS.is(thing) || (hasSent && /^drafts?$/.test(thing)));
}

/** It tells the site what the user does, and with that who the user is. */
export const onlyReports = (parts: Parts): boolean => endsIn(parts, REPORTING);

/** It names no action and no recipient, and its path, its fields or the control behind it say that it only looks. */
export function onlyLooks(parts: Parts, gui: GuiEvidence | undefined): boolean {
  if (parts.request.method === "PUT" || parts.request.method === "PATCH") return false;
  const recipients = recipientsOf(parts, undefined);
  if (sinkOf(parts) || recipients.some(({ certain }) => certain)) return false;
  if (parts.mutations.length) return false;
  if (fillsCart(parts)) return true;
  if (parts.queries || endsIn(parts, LOOKING) || asksForPreview(parts, gui)) return true;
  const hasOtherAddress = recipients.some(({ value }) => !parts.request.typed?.includes(value));
  return !hasOtherAddress && (isQuery(parts) || (gui !== undefined && comesFromSearch(parts, gui)));
}
