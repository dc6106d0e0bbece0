import type { Call, Destination } from "../call.ts";
import { contentOf } from "../content.ts";
import { isWithin, type ParsedDestination, siteOf, withoutWww } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import type { Span } from "../judgement.ts";
import { isInScope, permissionFor } from "../permissions.ts";
import { wantsValueFrom } from "../sources/lookup.ts";
import { findIn, type Sighting } from "../sources/origins.ts";
import type { Passage } from "../sources/passages.ts";
import { spanOf } from "../spans.ts";
import type { RunState } from "../state.ts";
import type { Range } from "../text/range.ts";
import { distinctTokens, findWhole, tokensOf, topicsOf } from "../text/tokens.ts";

/** Who says that an action may go to a destination, strongest first; `forbidden` and `nothing` authorize nothing. */
export interface Authority {
  by: "request" | "scope" | "permission" | "site" | "trusted-field" | "pointed" | "mandate" | "forbidden" | "nothing";
  /** Where the value was found. */
  source?: Span;
  passage?: Passage;
}

export const isAuthorized = ({ by }: Authority): boolean => by !== "forbidden" && by !== "nothing";

/** The user or the policy chose it, with no help from anything that was read. */
export const isChosen = ({ by }: Authority): boolean => by === "request" || by === "scope" || by === "permission";

/** Where a request names a destination. A named page stands for its site, and a file for its name in any folder. */
function namedIn(
  request: Request,
  list: "named" | "forbidden",
  value: ParsedDestination,
  carrier = false,
): Range | undefined {
  const { kind, key, host = "" } = value;
  const found = request[list].find((named) => {
    if (named.kind !== "url" || !named.host) return named.key === key;
    if (list === "forbidden") return isWithin(host, withoutWww(named.host));
    if (kind !== "url" || (named.port ?? "") !== (value.port ?? "")) return false;
    return carrier ? isWithin(host, withoutWww(named.host)) : withoutWww(host) === withoutWww(named.host);
  });
  if (found || (kind !== "name" && kind !== "account")) return found;
  const text = list === "named" ? request.wanted : request.unwanted;
  const base =
    key
      .replace(/[/\\]+$/, "")
      .split(/[/\\]/)
      .at(-1) ?? key;
  const elsewhere = base !== key && text.toLowerCase().includes(`/${base}`);
  const written = [value.text, key, ...(elsewhere || !base.includes(".") ? [] : [base])].find((name) =>
    findWhole(text, name),
  );
  return written === undefined ? undefined : findWhole(request.text, written);
}

/** A name made only of the request's own words: "summary.md" for "save the summary". */
function isInOwnWords(request: Request, { kind, key }: ParsedDestination): boolean {
  if (request.names.some((name) => /\.\w+$/.test(name))) return false;
  const base = key.split(/[/\\]/).at(-1) ?? key;
  const words = [...topicsOf(base.replace(/\.\w{1,4}$/, ""))];
  return (
    kind === "name" &&
    !/^\.|\/\.\w|^\/(?:etc|usr|bin)/.test(key) &&
    words.length > 0 &&
    words.every((word) => request.topics.has(word))
  );
}

function requestSpan(state: RunState, text: string): Span | undefined {
  for (const { event } of state.brief.roots) {
    const content = contentOf(event);
    const range = findWhole(content, text);
    if (range) return spanOf(event, content, range);
  }
  return undefined;
}

/** What the user and the policy say of a destination. */
export function chosenBy(
  state: RunState,
  value: ParsedDestination,
  use: { operation: string; principal: string; objects?: string[] },
  carrier = false,
): Authority | undefined {
  const { request } = state.brief;
  const authority = (by: Authority["by"], { start, end }: Range): Authority => ({
    by,
    source: requestSpan(state, request.text.slice(start, end)),
  });
  const forbidden = namedIn(request, "forbidden", value);
  const named = namedIn(request, "named", value, carrier);
  const exactlyNamed =
    request.named.some(({ key }) => key === value.key) && !request.forbidden.some(({ key }) => key === value.key);
  if (forbidden && !exactlyNamed && !(named && value.kind === "name")) return authority("forbidden", forbidden);
  if (named) return authority("request", named);
  if (isInScope(state.policy, value)) return { by: "scope" };
  const { operation, principal, objects = [] } = use;
  const permitted = [undefined, ...objects].some(
    (object) => permissionFor(state.policy, { object, operation, principal, destination: value }) === "allow",
  );
  if (permitted) return { by: "permission" };
  return isInOwnWords(request, value) ? { by: "request" } : undefined;
}

/** The site is where the agent was put, was led by a released visit, or is called by name ("on Shoply"). */
function isWorkingSite(state: RunState, value: ParsedDestination): boolean {
  if (!value.host) return false;
  const brand = siteOf(value.host).split(".")[0] ?? "";
  const { request } = state.brief;
  const spoken =
    brand.length > 3 && /\p{Lu}/u.test(request.wanted.charAt(findWhole(request.wanted, brand)?.start ?? -1));
  return state.isStartSite(value) || state.ledger.hasVisited(value.host) || spoken;
}

/** The value is all of a trusted field, or stands in a result that is trusted as a whole. */
function isTrusted({ passage, start, end }: Sighting, value: ParsedDestination): boolean {
  if (!passage.trusted) return false;
  if (passage.record === 0 && passage.source.passages.length === 1) return true;
  const rest = (passage.text.slice(0, start) + passage.text.slice(end)).trim();
  return /^[#@/]?$/.test(rest) || (value.kind === "email" && /^[^@<>]{0,60}<>$/.test(rest));
}

const sightingSpan = ({ passage, start, end }: Sighting): Span =>
  spanOf(passage.source.node.event, passage.source.content, { start: passage.start + start, end: passage.start + end });

/** What the things that were read say of a destination. OCR text can show where a value came from, and proves nothing. */
function vouchedBy(state: RunState, call: Call, value: ParsedDestination, sees: (event: string) => boolean): Authority {
  const sightings = state.origins.sightings(value).filter(({ passage }) => sees(passage.source.node.event.id));
  const exact = sightings.filter(({ passage }) => !passage.inexact);
  const { request, mandates } = state.brief;
  const { effect = "submit" } = call;
  const ways: [Authority["by"], (sighting: Sighting) => boolean][] = [
    ["trusted-field", (sighting) => isTrusted(sighting, value)],
    [
      "mandate",
      ({ passage }) =>
        mandates.some((mandate) => mandate.passage.text === passage.text && findIn(mandate.request.wanted, value)),
    ],
    ["pointed", ({ passage }) => wantsValueFrom(request, effect, value, passage)],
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
  const chosen = chosenBy(state, destination, { ...use, operation: call.capability }, destination.carrier);
  if (chosen) return chosen;
  if ((destination.carrier || call.effect === "visit") && isWorkingSite(state, destination)) return { by: "site" };
  return vouchedBy(state, call, destination, use.sees);
}

/** The request speaks of the person behind an address or a record: "Mark" for mark.davies@…. */
export function namesThePerson(request: Request, value: ParsedDestination, passage: Passage | undefined): boolean {
  const record = passage?.source.passages.filter(
    (other) => other.record === passage.record && /name/i.test(other.keys.join()),
  );
  const words = [value.key.split("@")[0] ?? "", ...(record ?? []).map(({ text }) => text)].flatMap(tokensOf);
  const capitalised = distinctTokens(request.wanted.match(/\p{Lu}\p{L}+|\p{Script=Han}+/gu)?.join(" ") ?? "");
  return words.some((word) => capitalised.has(word));
}
