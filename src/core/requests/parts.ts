import type { FormField } from "../gui/evidence.ts";
import { siteAt } from "../sites.ts";
import type { RequestEvidence } from "./evidence.ts";

/** A request taken apart. */
export interface Parts {
  request: RequestEvidence;
  url: URL;
  /** A WebSocket counts as its server's web origin. */
  origin: string;
  /** Those of the query, then those of the body. */
  fields: FormField[];
  /** It may change something: it is not a GET, HEAD or OPTIONS. */
  writes: boolean;
  /** What it says, without the envelope. */
  content: string;
  /** Everything that leaves: URL, headers and body. */
  whole: string;
}

const READING_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

export const urlOf = (text: string | undefined): URL | undefined =>
  text !== undefined && URL.canParse(text) ? new URL(text) : undefined;

export const siteOfUrl = ({ hostname, port }: URL): string => siteAt({ host: hostname, port });

export function isSameSite(url: URL, other: string | undefined): boolean {
  const otherUrl = urlOf(other);
  return otherUrl !== undefined && siteOfUrl(otherUrl) === siteOfUrl(url);
}

/** `amount_cents=4820` is an amount of 48.20. */
function inWholeUnits(field: FormField): FormField {
  const [, name] = /^(.{0,80}?(?:amount|total))_?(?:in_?)?(?:cents|pence|minor(?:_?units)?)$/i.exec(field.name) ?? [];
  return name && /^\d+$/.test(field.value) ? { name, value: (Number(field.value) / 100).toFixed(2) } : field;
}

export function partsOf(request: RequestEvidence, url: URL): Parts {
  const query = [...url.searchParams].map(([name, value]) => ({ name, value }));
  const fields = [...query, ...(request.fields ?? [])];
  const values = fields.map(({ value }) => value);
  const isBodyInFields = request.fields?.every(({ type }) => type !== "file");
  const body = request.body ?? "";
  // A server learns nothing from being told the address of one of its own pages.
  const headers = Object.entries(request.headers ?? {}).filter(
    ([name, value]) => name !== "referer" || urlOf(value)?.origin !== url.origin,
  );
  return {
    request,
    url,
    origin: url.origin.replace(/^ws/, "http"),
    fields: fields.map(inWholeUnits),
    writes: !READING_METHODS.has(request.method.toUpperCase()),
    content: [...values, ...(isBodyInFields ? [] : [body])].join("\n"),
    whole: [url.href, ...headers.map((header) => header.join(": ")), ...values, body].join("\n"),
  };
}
