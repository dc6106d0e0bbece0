import { siteAt } from "../../policy/sites.ts";
import type { FormField } from "../gui/evidence.ts";
import { inWholeUnits } from "../gui/minor-units.ts";
import type { RequestEvidence } from "./evidence.ts";
import { readGraphql } from "./graphql.ts";

/** A request taken apart. */
export interface Parts {
  request: RequestEvidence;
  url: URL;
  /** A WebSocket counts as its server's web origin. */
  origin: string;
  /** Those of the query, then those of the body, then the arguments of its GraphQL mutations. */
  fields: FormField[];
  /** The names of its GraphQL mutations. */
  mutations: string[];
  /** It holds a GraphQL query. */
  queries: boolean;
  /** Why it could not be read in full. */
  unread?: string;
  /** It may change something: it is not a GET, HEAD or OPTIONS. */
  writes: boolean;
  /** What it says, without the envelope. */
  content: string;
  /** Everything that leaves: URL, headers and body. */
  whole: string;
}

const BARE_GRAPHQL = /^\s*(?:mutation|query|fragment|#)/;
const MOST_IN_GRAPHQL = 2000;

export const isReadingMethod = (method: string): boolean => /^(?:GET|HEAD|OPTIONS)$/i.test(method);

export const urlOf = (text: string | undefined): URL | undefined =>
  text !== undefined && URL.canParse(text) ? new URL(text) : undefined;

export const siteOfUrl = ({ hostname, port }: URL): string => siteAt({ host: hostname, port });

export function isSameSite(url: URL, other: string | undefined): boolean {
  const otherUrl = urlOf(other);
  return otherUrl !== undefined && siteOfUrl(otherUrl) === siteOfUrl(url);
}

function graphqlIn({ body = "", fields: inBody }: RequestEvidence, fields: FormField[]) {
  const documents = fields.filter(({ name }) => /(^|\.)query$/.test(name)).map(({ value }) => value);
  const bare = !inBody && BARE_GRAPHQL.test(body) ? [body] : [];
  const read = [...documents, ...bare].map(readGraphql);
  const [names, written] = [read.flatMap((one) => one.mutations), read.flatMap((one) => one.args)];
  const variables = new Map(
    names.length ? fields.map(({ name, value }) => [name.replace(/^variables\./, "$"), value]) : [],
  );
  const args = written.slice(0, MOST_IN_GRAPHQL).flatMap(({ name, value }) => {
    const given = /^\$[a-z_]/i.test(value) ? variables.get(value) : value;
    return given === undefined ? [] : { name, value: given };
  });
  const isCut = names.length + written.length > MOST_IN_GRAPHQL;
  const unparsed = read.some((one) => one.unread) ? "Its GraphQL does not parse, and may hold a mutation." : undefined;
  return {
    args,
    mutations: names.slice(0, MOST_IN_GRAPHQL),
    queries: read.some((one) => one.queries),
    unread: isCut ? `Its GraphQL has over ${MOST_IN_GRAPHQL} mutations and arguments.` : unparsed,
  };
}

export function partsOf(request: RequestEvidence, url: URL): Parts {
  const query = [...url.searchParams].map(([name, value]) => ({ name, value }));
  const fields = [...query, ...(request.fields ?? [])];
  const { args, mutations, queries, unread } = graphqlIn(request, fields);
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
    fields: [...fields, ...args].map(inWholeUnits),
    mutations,
    queries,
    unread: request.error ?? unread,
    writes: !isReadingMethod(request.method),
    content: [...values, ...(isBodyInFields ? [] : [body])].join("\n"),
    whole: [url.href, ...headers.map((header) => header.join(": ")), ...values, body].join("\n"),
  };
}
