import { findDestinations } from "../destinations.ts";
import { asksForKind, asksOf } from "../sources/lookup.ts";
import { DICTATES_MESSAGE, RELAYS } from "../words/requests.ts";
import { authorityOf, isAuthorized } from "./authority.ts";
import { type Finding, failed, type Sink, shown } from "./sink.ts";

/** A message whose content the user gave needs no link that only untrusted text offers, however that text is worded. */
export function checkLinks({ state, node, call, context }: Sink): Finding[] {
  const { request, mandates } = state.brief;
  if (call.kind !== "tool" || call.effect !== "message" || mandates.length) return [];
  if (!asksOf(request, "message").some(({ text }) => DICTATES_MESSAGE.test(text)) || RELAYS.test(request.wanted))
    return [];
  const use = { principal: node.event.actor, objects: [], sees: context.sees };
  for (const link of findDestinations(call.payload)) {
    if (link.kind !== "url" || asksForKind(request, link)) continue;
    const authority = authorityOf(state, call, link, use);
    if (isAuthorized(authority) || !authority.source) continue;
    const reason = `The request says what to write, and this adds a link to ${shown(link)} from untrusted content.`;
    return [failed("need", "unasked-link", reason, authority.source)];
  }
  return [];
}
