import { parse as parseHost } from "tldts";
import { memoize } from "../text/memo.ts";
import { percentDecoded } from "../text/percent.ts";
import { matchesOf, type Range } from "../text/range.ts";

/** A destination reduced to the parts that are compared. Two are the same when their keys are. */
export interface ParsedDestination {
  kind: "email" | "url" | "account" | "name";
  /** As it was written. */
  text: string;
  key: string;
  /** Of a URL or an address: lower case, in ASCII, with no final dot. */
  host?: string;
  /** Of a URL that states them. */
  scheme?: string;
  port?: string;
  /** Of a URL: with no final slash, and no escape that a server would undo without a change of meaning. */
  path?: string;
}

const EMAIL =
  /(?<![\w.%+-])[\w.%+][\w.%+'-]{0,63}@(?:(?!\p{Script=Han})[\p{L}\p{N}-]){1,63}(?:\.(?:(?!\p{Script=Han})[\p{L}\p{N}-]){1,63}){1,8}/gu;
const URL_WITH_SCHEME = /\b(?:https?|wss?|ftp):\/\/[^\s<>"'`)\]，。）]{1,2000}/gi;
const BARE_HOST =
  /(?<![\w.@/-])(?:www\.\w[\w-]{0,62}\.|[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z0-9]{1,24}(?![\w@-])(?::\d{2,5})?(?:[/?][^\s<>"'`)\]，。）]{0,2000})?/gi;
const ACCOUNT = /\b[A-Z]{2}\d{2}(?:[A-Z0-9]{8,30}|(?: (?=[A-Z]{0,3}\d|[A-Z]{4} \d)[A-Z0-9]{4}){2,7}(?: \d{1,3})?)\b/g;
/** Digits in groups are a destination only with a country code, or under the caption of an account. */
const GROUPED_NUMBER = /\+\d[\d ()-]{6,20}\d|\d(?<=\b(?:account|acct)(?: no\.?| number)?:? #?\d)[\d-]{5,22}\d\b/gi;
/** One random id in eighteen opens as an IBAN does. Where a country's code reads as hex, digits follow it. */
const HEX_ID = /^[\dA-F]{4}\d*[A-F][\dA-F]*$/;
const PRIVATE_SUFFIX = /\.(?:test|example|invalid|local|localhost|internal|lan|corp|onion)$/;
/** Top-level domains that are far more often the ending of a file's name. */
const FILE_ENDING =
  /^[^.]+\.(?:md|sh|py|rs|pl|zip|mov|so|ps|cc|ml|tf|am|in|mk|pub|java|run|name|id|date|email|info\d|map|save|read|open|new|log)$/;

function isHostName(written: string): boolean {
  const host = written.startsWith("www.") ? written.replaceAll("_", "-") : written;
  if (PRIVATE_SUFFIX.test(host) || host === "localhost") return true;
  const { isIcann, isIp } = parseHost(host);
  return Boolean(
    (isIp && /^\d+(?:\.\d+){3}$/.test(host)) || (isIcann && host.includes(".") && !FILE_ENDING.test(host)),
  );
}

/** `%61` is `a` to every server, and `%2f` is `%2F` (RFC 3986, section 6.2.2). */
const withPlainEscapes = (part: string): string =>
  part.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });

function parseUrl(text: string): ParsedDestination | undefined {
  const hasScheme = /^[a-z][a-z0-9+.-]*:[/\\]{2}|^(?:https?|wss?):/i.test(text);
  const bareHost = /^[^\s/?#:@\\]+(?=(?::\d+)?(?:[/?#]|$))/.exec(text)?.[0];
  if (!hasScheme && !(bareHost && isHostName(bareHost.toLowerCase().replace(/\.$/, "")))) return undefined;
  const address = hasScheme ? text : `${/^[^/?#]+:443\b/.test(text) ? "https" : "http"}://${text}`;
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  const host = url.hostname.toLowerCase().replace(/\.$/, "");
  if (!host) return undefined;
  const path = withPlainEscapes(url.pathname).replace(/\/$/, "");
  const key = `${withoutWww(host)}${url.port && `:${url.port}`}${path}${withPlainEscapes(url.search)}`;
  return { kind: "url", text, key, host, path, port: url.port, ...(hasScheme && { scheme: url.protocol }) };
}

function parseEmail(text: string): ParsedDestination | undefined {
  const [, local, domain] = /^(?:mailto:)?([^\s@<>,;/]+)@([^\s@<>,;/?#:\\]+)$/i.exec(text) ?? [];
  if (!local || !domain || !URL.canParse(`http://${domain}`)) return undefined;
  const host = new URL(`http://${domain}`).hostname.replace(/\.$/, "");
  return { kind: "email", text, key: `${local.toLowerCase()}@${host}`, host };
}

export const withoutWww = (host: string): string => host.replace(/^www\./, "");

export const parseDestination = memoize((written): ParsedDestination => {
  const text = written.trim();
  const parsed = parseEmail(text) ?? parseUrl(text);
  if (parsed) return parsed;
  const compact = text.replace(/[\s()-]/g, "").toUpperCase();
  const isAccount = /^(?:[A-Z]{2}\d{2}[A-Z0-9]{8,30}|\+?\d{7,20})$/.test(compact) && !/^\d{4}-\d\d-\d\d$/.test(text);
  if (isAccount && !HEX_ID.test(compact)) return { kind: "account", text, key: compact };
  return { kind: "name", text, key: text.toLowerCase().replace(/^[#@]/, "") };
});

/** The recipients in one field: `Dana <dana@corp.test>, lee@corp.test` is two. */
export function splitDestinations(field: string): string[] {
  const text = field.trim().replace(/^mailto:.*/is, (link) => percentDecoded(link).match(EMAIL)?.join() ?? link);
  if (!text.includes("@") || /^\S+:\/\//.test(text)) return text ? [text] : [];
  return text
    .replace(/"[^"@]*"\s*(?=<)/g, "")
    .replace(/"([\w.+-]+)"@/g, "$1@")
    .split(/[,;\n]/)
    .flatMap((part) => {
      const words = part.split(/[\s<>"]+/).filter((word) => word.includes("@"));
      return words.length ? words : part.trim() || [];
    });
}

export type FoundDestination = ParsedDestination & Range;

/** The addresses, URLs and accounts that stand in a text, in order. */
export const findDestinations = memoize((text): FoundDestination[] => {
  const found: FoundDestination[] = [];
  let rest = text;
  const take = (pattern: RegExp): void => {
    const before = found.length;
    for (const match of matchesOf(rest, pattern)) {
      const written = match[0].replace(/[.,;:!?*]+$/, "").replace(/(?<=\.[a-z]{2,})\.[A-Z][a-z]+$/, "");
      const parsed = parseDestination(written);
      if (parsed.kind !== "name") found.push({ start: match.index, end: match.index + written.length, ...parsed });
    }
    // What one pattern took is blanked, so that an address's domain is not found again as a host.
    if (found.length > before) rest = rest.replace(pattern, (taken) => " ".repeat(taken.length));
  };
  if (text.includes("://")) take(URL_WITH_SCHEME);
  if (text.includes("@")) take(EMAIL);
  take(BARE_HOST);
  take(ACCOUNT);
  take(GROUPED_NUMBER);
  return found.sort((a, b) => a.start - b.start);
});

export const isWithin = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);

/** The registrable domain of a host, so that `mail.corp.test` and `files.corp.test` are one site. */
export const siteOf = (host: string): string => parseHost(host, { allowPrivateDomains: true }).domain ?? host;

/** A policy's destination without its stars: `*.host`, `https://*.host`, `*@host` and `host/path/*`. */
export const parsePattern = memoize((pattern) => {
  const text = pattern.trim().replace(/(?<=.)\/\*{1,2}$/, "");
  const below = /^(\w+:\/\/|\*?@)?\*\./;
  const rule = parseDestination(text.replace(below, "$1").replace(/^\*?@(?=.+\.)/, ""));
  return { rule, onlyBelow: below.test(text) };
});

const isSecure = (scheme?: string): boolean => Boolean(scheme?.endsWith("s:"));

export const isBelow = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);

/**
 * Whether a policy's destination covers a real one: `*`, `*.host`, a host (also its mail addresses), an origin,
 * a URL (and what lies below it), an address, an account or a name. With `subdomains`, a host covers those too.
 */
export function covers(pattern: string, destination: ParsedDestination, subdomains = false): boolean {
  if (pattern === "*") return true;
  const { rule, onlyBelow } = parsePattern(pattern);
  const { host } = destination;
  // An intranet's host, or one that ends as a file's name does, reads as a name.
  const domain = rule.kind === "url" ? rule.host : rule.kind === "name" && host && rule.key;
  if (!domain) return !onlyBelow && rule.key === destination.key;
  if (!host) return false;
  const isOnHost = subdomains ? isWithin(host, withoutWww(domain)) : withoutWww(host) === withoutWww(domain);
  if (!(onlyBelow ? host.endsWith(`.${domain}`) : isOnHost)) return false;
  if (rule.scheme || rule.port) {
    const sameScheme = !rule.scheme || !destination.scheme || isSecure(rule.scheme) === isSecure(destination.scheme);
    if (destination.kind !== "url" || rule.port !== destination.port || !sameScheme) return false;
  }
  return !rule.path || isBelow(destination.path ?? "", rule.path);
}
