import {
  findDestinations,
  type ParsedDestination,
  parseDestination,
  splitDestinations,
} from "../policy/destinations.ts";
import { isInScope, permissionFor } from "../policy/permissions.ts";
import type { Policy } from "../policy/policy.ts";
import { siteAt } from "../policy/sites.ts";
import { matchesOf, type Range, rangeOf } from "../text/range.ts";
import type { ProtectedValue, Registry } from "./registry.ts";
import { viewsOf } from "./representations.ts";

const INNER_URL = /(?:https?:\/\/?|(?:^|(?<==))\/\/)(?=[\w[-]+[.:])/gi;
const MOST_WRAPPED = 32;

/** The URLs inside a URL, plain or encoded, such as the one that a redirect, a preview or an image proxy is given. */
export function urlsWrappedIn(url: string): ParsedDestination[] {
  const rest = url.replace(/^(?:\w+:)?\/*[^/?#]*\/?/, "");
  // An encoded URL ends with its parameter. A plain one takes the rest of the address as its own.
  const texts = [rest, ...rest.split(/[?&=#]/).flatMap((part) => viewsOf(part).map(({ text }) => text))];
  const wrapped = new Map<string, ParsedDestination>();
  for (const text of texts) {
    for (const { 0: opening, index } of matchesOf(text, INNER_URL).slice(0, MOST_WRAPPED)) {
      const inner = parseDestination(`https://${text.slice(index + opening.length).split("\n", 1)[0]}`);
      if (inner.kind === "url") wrapped.set(inner.key, inner);
    }
  }
  return [...wrapped.values()];
}

/** Where Markdown and HTML put an address. In quotes or angle brackets it may hold spaces. */
const LINK =
  /(?:\]\(|\]:)\s{0,8}<(?<angled>[^>\n]+)|\b(?:src|srcset|href|action|poster|data|background)\s?=\s?(?:"(?<double>[^"]+)|'(?<single>[^']+))|(?:\b(?:https?|ftp|mailto)(?::|&#\w+;)|(?<=[(=]|\]: ?)\/\/)(?:[^\s<>"()]|\([^\s<>"()]*\))+/gi;

/** The text as a renderer reads an address: entities and Markdown's backslashes undone, and line breaks dropped. */
const rendered = (written: string): string =>
  written
    .replace(/&#(x?)([\da-f]{1,4});/gi, (_, hex, code) => String.fromCharCode(Number.parseInt(code, hex ? 16 : 10)))
    .replace(/&amp;/g, "&")
    .replace(/\\(?=[^\w\s])|[\t\r\n]/g, "")
    .replace(/^\/\//, "https://");

function linksIn(text: string): (Range & { url: string })[] {
  const marked = matchesOf(text, LINK).map((match) => {
    const { angled, double, single } = match.groups ?? {};
    return { ...rangeOf(match), url: rendered(angled ?? double ?? single ?? match[0]) };
  });
  const bare = findDestinations(text).filter(({ kind, scheme }) => kind === "url" && !scheme);
  return [...marked, ...bare.map(({ start, end, text }) => ({ start, end, url: text }))];
}

function mayGo({ object, site }: ProtectedValue, destination: ParsedDestination, principal: string, policy: Policy) {
  if (object) return permissionFor(policy, { object, operation: "send", principal, destination }) === "allow";
  return isInScope(policy, destination) || site === siteAt(destination);
}

/**
 * The links and pictures of a text that would carry protected data to a site that may not have it. `object` is the
 * governed object's id, or says what kind of value it is.
 */
export function secretsInLinks(
  text: string,
  principal: string,
  { policy, registry }: { policy: Policy; registry: Registry },
): (Range & { object: string })[] {
  if (registry.isEmpty) return [];
  // Pieces of a secret in several links meet at the server.
  const bySite = new Map<string, { range: Range; place: ParsedDestination }[]>();
  for (const { url, ...range } of linksIn(text)) {
    const outer = url.startsWith("mailto:") ? splitDestinations(url) : [url];
    for (const place of [...outer.map((one) => ({ ...parseDestination(one), text: url })), ...urlsWrappedIn(url)]) {
      if (!place.host) continue;
      const links = bySite.get(siteAt(place)) ?? [];
      bySite.set(siteAt(place), links);
      links.push({ range, place });
    }
  }
  return [...bySite.values()].flatMap((links) =>
    registry.resolve(links.map(({ place }) => place.text).join("\n")).flatMap(({ item }) => {
      const refused = links.filter(({ place }) => !mayGo(item, place, principal, policy));
      const carries = (...some: typeof links) =>
        registry.resolve(some.map(({ place }) => place.text).join("\n")).some((found) => found.item === item);
      const link = carries(...refused) && (refused.find((one) => carries(one)) ?? refused[0]);
      const kind = item.label === "CREDENTIAL_ACCESS" ? "a credential" : "personal data";
      return link ? { ...link.range, object: item.object ?? `${kind} in a link to ${link.place.host}` } : [];
    }),
  );
}
