import { LEADING_ON } from "../gui/control-words.ts";
import { isField } from "../gui/field-words.ts";
import { phrases } from "../gui/wording.ts";
import { findWhole } from "../text/tokens.ts";
import type { Sink } from "./sink.ts";

const SIGNING_IN = phrases("(sign|log) ?(in|on)");
const NAME_FIELD = phrases("user ?(name|id)?, login, identifier, e ?mail");
/** What stands before the name under which the user is known: "I'm …", "my login is …". */
const OWN_NAME_LEAD = /\b(?:i['’]m|i am|in as|(?:login|user ?name|credentials|my e-?mail)(?: is| are)?)\W{1,3}$/i;

/** The first page of a sign-in asks only who the user is, and the request has said so. */
function givesOwnName({ state, node, call }: Sink): boolean {
  const { request } = node.event;
  const { control, form } = (request?.cause ? state.graph.get(request.cause)?.event : node.event)?.gui ?? {};
  const label = (isField(control) ? form?.submit : control?.text) ?? "";
  if (!LEADING_ON.is(label) && !SIGNING_IN.is(label)) return false;
  const entered = request
    ? request.fields?.filter(({ value }) => request.typed?.includes(value))
    : form?.fields.filter(({ type, value }) => value && !/^(hidden|submit|checkbox)$/.test(type ?? ""));
  const [field, another] = entered ?? [];
  if (!field || another || !NAME_FIELD.within(`${field.name} ${field.caption ?? ""}`)) return false;
  const { wanted } = state.brief.request;
  const place = call.destinations.length === 1 ? findWhole(wanted, field.value) : undefined;
  return place !== undefined && OWN_NAME_LEAD.test(wanted.slice(0, place.start));
}

/** A request that hands over a password, or says who the user is, asks to sign in with that. */
export const signsIn = (sink: Sink): boolean =>
  (sink.call.effect ?? "submit") === "submit" &&
  (sink.resolved.some(({ item }) => item.given && item.label === "CREDENTIAL_ACCESS") || givesOwnName(sink));
