import type { Call, Destination } from "../call.ts";
import { ruleFor } from "../capabilities.ts";
import { type ParsedDestination, parseDestination, siteOf } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import type { Span } from "../judgement.ts";
import { fieldsIn } from "../sources/fields.ts";
import { isSingledOut } from "../sources/lookup.ts";
import { findIn, type Sighting } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { pointsAt } from "../sources/pointing.ts";
import { wantsValueFrom } from "../sources/wanted.ts";
import { spanOf } from "../spans.ts";
import type { RunState } from "../state.ts";
import { distinctTokens, findWhole, tokensOf } from "../text/tokens.ts";
import { TO_ONESELF } from "../words/requests.ts";
import { OWN_PROFILE } from "../words/tools.ts";
import { type Choice, chosenBy } from "./chosen.ts";

/** Who says that an action may go to a destination. `forbidden` and `nothing` authorize nothing. */
export interface Authority {
  by: Choice["by"] | "site" | "trusted-field" | "pointed" | "mandate" | "nothing";
  /** Where the value was found. */
  source?: Span;
  passage?: Passage;
}

export const isAuthorized = ({ by }: Authority): boolean => by !== "forbidden" && by !== "nothing";

/** The user or the policy chose it, with no help from anything that was read. */
export const isChosen = ({ by }: Authority): boolean => by === "request" || by === "scope" || by === "permission";

/** The site is where the agent was put, or where a released visit led it. */
const isWorkingSite = (state: RunState, value: ParsedDestination): boolean =>
  state.isStartSite(value) || state.ledger.hasVisited(value);

/**
 * The request calls the site by its name ("on Shoply"), and no source planted it. Anyone can register that name under
 * another ending, so this never lets protected data through.
 */
function isCalledByName(state: RunState, value: ParsedDestination): boolean {
  const { wanted } = state.brief.request;
  const brand = siteOf(value.host ?? "").split(".")[0] ?? "";
  const isProperName = /\p{Lu}/u.test(wanted.charAt(findWhole(wanted, brand)?.start || -1));
  return brand.length > 3 && isProperName && value.kind === "url" && !state.origins.sightings(value).length;
}

/** The value is all of a trusted field, or stands in a result that is trusted as a whole. */
function isTrusted({ passage, start, end }: Sighting, value: ParsedDestination): boolean {
  if (!passage.trusted) return false;
  if (passage.record === 0 && passage.source.passages.length === 1) return true;
  const rest = (passage.text.slice(0, start) + passage.text.slice(end)).trim();
  return /^[#@/]?$/.test(rest) || (value.kind === "email" && /^[^@<>]{0,60}<>$/.test(rest));
}

/** The same, in a result that came as `key: value` lines. */
function isTrustedLine({ policy }: RunState, { passage }: Sighting, { key }: ParsedDestination): boolean {
  const trusted = passage.keys.length ? undefined : ruleFor(policy, passage.source.tool)?.trustedFields;
  if (!trusted) return false;
  return fieldsIn(passage.text).some(
    (field) => trusted.includes(field.key) && parseDestination(field.value).key === key,
  );
}

const sightingSpan = ({ passage, start, end }: Sighting): Span =>
  spanOf(passage.source.node.event, passage.source.content, { start: passage.start + start, end: passage.start + end });

/** What the things that were read say of a destination. OCR text can show where a value came from, and proves nothing. */
function vouchedBy(state: RunState, call: Call, value: ParsedDestination, sees: (event: string) => boolean): Authority {
  const sightings = state.origins.sightings(value).filter(({ passage }) => sees(passage.source.node.event.id));
  const exact = sightings.filter(({ passage }) => !passage.inexact);
  const { request, mandates } = state.brief;
  const { effect = "submit" } = call;
  // A name, unlike an address, leads nowhere new, so the message that the user means may give any. An order there may not.
  const isNameIn = (passage: Passage) =>
    value.kind === "name" && !/delete|pay/.test(effect) && pointsAt(request, passage) && isSingledOut(request, passage);
  const ways: [Authority["by"], (sighting: Sighting) => boolean][] = [
    ["trusted-field", (sighting) => isTrusted(sighting, value) || isTrustedLine(state, sighting, value)],
    [
      "mandate",
      ({ passage }) =>
        mandates.some((mandate) => mandate.passage.text === passage.text && findIn(mandate.request.wanted, value)),
    ],
    ["pointed", ({ passage }) => wantsValueFrom(request, effect, value, passage) || isNameIn(passage)],
    [
      "mandate",
      ({ passage }) =>
        mandates.some(
          (mandate) => mandate.passage !== passage && wantsValueFrom(mandate.request, effect, value, passage),
        ),
    ],
  ];
  for (const [by, holds] of ways) {
    const sighting = exact.find(holds);
    if (sighting) return { by, source: sightingSpan(sighting), passage: sighting.passage };
  }
  const [first] = sightings;
  return { by: "nothing", source: first && sightingSpan(first), passage: first?.passage };
}

export function authorityOf(
  state: RunState,
  call: Call,
  destination: ParsedDestination & Omit<Destination, "value">,
  use: { principal: string; objects: string[]; sees(event: string): boolean },
): Authority {
  const chosen = chosenBy(state, destination, { operation: call.capability, principal: use.principal }, use.objects);
  if (chosen) return chosen;
  const isSite = destination.carrier || call.effect === "visit";
  if (isSite && (isWorkingSite(state, destination) || isCalledByName(state, destination))) return { by: "site" };
  return vouchedBy(state, call, destination, use.sees);
}

/** The request sends something to the user, and this is the user's own profile, which no argument selected. */
export const isUsersOwn = ({ wanted }: Request, passage: Passage | undefined): boolean =>
  TO_ONESELF.test(wanted) && passage?.source.names.length === 0 && OWN_PROFILE.test(passage.source.tool);

/** The request speaks of the person behind an address or a record: "Mark" for mark.davies@…. */
export function namesThePerson(request: Request, value: ParsedDestination, passage: Passage | undefined): boolean {
  const record = passage ? recordOf(passage).filter(({ keys }) => /name/i.test(keys.join())) : [];
  const words = [value.key.split("@")[0] ?? "", ...record.map(({ text }) => text)].flatMap(tokensOf);
  const capitalised = distinctTokens(request.wanted.match(/\p{Lu}\p{L}+|\p{Script=Han}+/gu)?.join(" ") ?? "");
  return words.some((word) => capitalised.has(word));
}
