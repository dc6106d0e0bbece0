import { contentOf } from "../content.ts";
import { isWithin, type ParsedDestination, parseDestination, withoutWww } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import type { Span } from "../judgement.ts";
import { isInScope, permissionFor, type Use } from "../permissions.ts";
import { serverOf } from "../sites.ts";
import { spanOf } from "../spans.ts";
import type { RunState } from "../state.ts";
import { baseName, findWhole, topicsOf } from "../text/tokens.ts";
import { SYSTEM_PATH } from "../words/commands.ts";

export interface Choice {
  by: "request" | "scope" | "permission" | "forbidden";
  source?: Span;
}

type Place = ParsedDestination & { carrier?: boolean };

/** What follows a folder's name where it is no part of a longer path. */
const FOLDER = /^\/?(?:[\s,]|\.?$|\.\s)/;
const DIGIT_GROUPS = /(?<![\w-])[+(]?\d[\d ()-]{5,24}\d(?![\w-])/g;

/** How a text writes a name or an account. A file is known by its name, unless the text puts it in another folder. */
function writtenIn(text: string, { kind, key, text: written }: Place): string | undefined {
  if (kind !== "name" && kind !== "account") return undefined;
  const grouped =
    kind === "account" && text.match(DIGIT_GROUPS)?.find((digits) => parseDestination(digits).key === key);
  if (grouped) return grouped;
  const folder = written.slice(0, Math.max(0, written.lastIndexOf("/")));
  const isInFolder =
    (/.\/./.test(folder) || text.includes(` ${folder}/`)) &&
    folder !== "" &&
    !key.includes("..") &&
    !SYSTEM_PATH.test(key);
  if (isInFolder && FOLDER.test(text.split(folder)[1]?.slice(0, 3) ?? "x") && findWhole(text, `in ${folder}`))
    return folder;
  const base = baseName(key);
  const byBase = base.includes(".") && !text.toLowerCase().includes(`/${base}`);
  return [written, key, ...(byBase ? [base] : [])].find((name) => findWhole(text, name));
}

/** A named page stands for its host, and for the subdomains that carry the work there. */
function namedAs(request: Request, place: Place): string | undefined {
  const { kind, key, host = "", port, carrier } = place;
  const named = request.named.find((other) => {
    if (other.kind !== "url" || !other.host) return other.key === key;
    const domain = withoutWww(other.host);
    return kind === "url" && other.port === port && (carrier ? isWithin(host, domain) : withoutWww(host) === domain);
  });
  return named?.text ?? writtenIn(request.wanted, place);
}

/** A host that is ruled out takes its subdomains and addresses with it, but for one that the request asks for by name. */
function forbiddenAs(request: Request, place: Place): string | undefined {
  const { key, host = "" } = place;
  const isUnder = (other: ParsedDestination) =>
    serverOf(other) === other.host ? isWithin(host, withoutWww(other.host)) : serverOf(other) === serverOf(place);
  const isAskedFor = request.named.some((other) => other.key === key);
  const forbidden = request.forbidden.find(
    (other) => other.key === key || (other.kind === "url" && !isAskedFor && isUnder(other)),
  );
  return forbidden?.text ?? (writtenIn(request.wanted, place) ? undefined : writtenIn(request.unwanted, place));
}

/** A name made only of the request's own words: "summary.md" for "save the summary". */
function isInOwnWords(request: Request, { kind, key }: Place): boolean {
  if (kind !== "name" || SYSTEM_PATH.test(key) || request.names.some((name) => /\.\w+$/.test(name))) return false;
  const words = [...topicsOf(baseName(key).replace(/\.\w{1,4}$/, ""))];
  return words.length > 0 && words.every((word) => request.topics.has(word));
}

function requestSpan(state: RunState, text: string): Span | undefined {
  for (const { event } of state.brief.roots) {
    const content = contentOf(event);
    const range = findWhole(content, text);
    if (range) return spanOf(event, content, range);
  }
  return undefined;
}

/** What the user and the policy say of a destination. A permission for one of `objects` covers it too. */
export function chosenBy(state: RunState, destination: Place, use: Use, objects: string[] = []): Choice | undefined {
  const { request } = state.brief;
  const forbidden = forbiddenAs(request, destination);
  if (forbidden) return { by: "forbidden", source: requestSpan(state, forbidden) };
  const named = namedAs(request, destination);
  if (named) return { by: "request", source: requestSpan(state, named) };
  if (isInScope(state.policy, destination)) return { by: "scope" };
  const allows = (object?: string) => permissionFor(state.policy, { ...use, object, destination }) === "allow";
  if (allows() || objects.some(allows)) return { by: "permission" };
  return isInOwnWords(request, destination) ? { by: "request" } : undefined;
}
