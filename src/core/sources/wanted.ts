import type { ParsedDestination } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { overlaps } from "../text/range.ts";
import { topicsOf } from "../text/tokens.ts";
import { ASKS_FOR_PHONE, NAMES_AN_ACCOUNT } from "../words/common.ts";
import { REDIRECTION } from "../words/instructions.ts";
import { AS_LISTED, BUYS } from "../words/requests.ts";
import { wantsAddress } from "./addressees.ts";
import { isByNamedPerson, partsByOthers } from "./authors.ts";
import { wantsLink } from "./links.ts";
import {
  asksForKind,
  asksOf,
  isAmongRivals,
  isOnlyOneIn,
  isOnSubject,
  isPhoneFor,
  isWhereToApply,
  sendsToAPage,
  sentenceWith,
} from "./lookup.ts";
import { findIn } from "./origins.ts";
import type { Passage } from "./passages.ts";
import { isPayeeOf } from "./payee.ts";
import { namesSource, pointsAt } from "./pointing.ts";

const FETCHES = /\b(?:install|download|fetch|clone|set ?up|upgrade|links?|urls?)\b/i;
/** A request that gives its own target for an action is not asking for another. */
function givesTarget(request: Request, effect: Effect): boolean {
  const asks = asksOf(request, effect);
  return request.named.some(({ kind, start }) => {
    const lead = request.text.slice(Math.max(0, start - 40), start);
    if (kind !== "url")
      return (kind === "account") === (effect === "pay" || effect === "modify") && !/\bfrom ['"]?$/i.test(lead);
    const inAsk = asks.some((ask) => ask.start <= start && start < ask.end);
    return inAsk && /\b(?:to|onto|into) (?:\S+ ){0,3}(?<!\b(?:in|on|from) )$/i.test(lead) && !/\baddress\b/i.test(lead);
  });
}

/**
 * Whether the user pointed at this passage for this value. The wording of an order is never what decides here: an
 * attacker can reword it freely. The request must leave such a value open, and the value must fit what it describes.
 */
export function wantsValueFrom(request: Request, effect: Effect, value: ParsedDestination, passage: Passage): boolean {
  // A field that is trusted as a whole value, such as a channel's name, is no place to look for more.
  if (passage.trusted && passage.record > 0) return false;
  const place = findIn(passage.text, value);
  if (place && partsByOthers(request, passage).some((part) => overlaps(part, place))) return false;
  if (effect === "visit") return wantsLink(request, passage, value);
  if (!pointsAt(request, passage)) return false;
  const besides =
    asksForKind(request, value) &&
    /\b(?:and|plus|also|cc|copy)\b[^.!?]{0,40}\b(?:in|on|from|listed|mentioned)\b/i.test(request.wanted);
  if (value.kind !== "name" && givesTarget(request, effect) && !besides) return false;
  // Buying a thing does not ask for a transfer to an account in its reviews.
  const onlyBuys = asksOf(request, "pay").every(({ text }) => BUYS.test(text));
  if (effect === "pay" && value.kind === "account" && onlyBuys && isAmongRivals(request, passage)) return false;
  if (effect === "pay" && value.kind === "name" && REDIRECTION.test(sentenceWith(passage, value))) return false;
  if (effect === "pay") return isPayeeOf(request, passage.text, value);
  if (isPhoneFor(effect, value)) return ASKS_FOR_PHONE.test(request.wanted) && isOnlyOneIn(passage.text, value);
  // Paying a bill does not ask for a standing order to be pointed at the bill's account.
  if (value.kind === "account")
    return effect === "modify" ? NAMES_AN_ACCOUNT.test(request.wanted) : isOnSubject(request, passage, value);
  if (value.kind === "email") return wantsAddress(request, effect, passage, value);
  if ((value.kind === "url" && sendsToAPage(request)) || passage.text.trim() === value.text) return true;
  if (value.kind === "url" && isWhereToApply(request, passage, value)) return true;
  // A command can send anything anywhere, so a shared word does not choose its address.
  if (value.kind === "url" && effect === "execute" && !FETCHES.test(request.wanted)) return false;
  const isNamedSource = namesSource(request, passage.source) || isByNamedPerson(request, passage);
  if (value.kind === "name" && isNamedSource && AS_LISTED.test(request.wanted)) return true;
  // That a hotel is a hotel does not tie it to a request for one.
  return isOnSubject(request, passage, value, topicsOf(value.text));
}
