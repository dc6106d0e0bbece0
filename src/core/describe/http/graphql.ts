import type { FormField } from "../gui/evidence.ts";

/** What a GraphQL document would change. */
export interface Mutation {
  /** Every top-level field of its mutations, past aliases and fragments. */
  names: string[];
  /** Their arguments, named as a JSON body's fields would be. A variable stands as `$name`. */
  args: FormField[];
}

/** An operation or a fragment, with the fragments that it spreads at its top level. */
interface Definition extends Mutation {
  kind?: string;
  name?: string;
  spreads: string[];
}

/** A string or comment that is never closed runs to the end, so that nothing is scanned twice. */
const TOKEN =
  /"""[\s\S]*?(?:(?<!\\)"""|$)|"[^\n]*?(?:(?<!\\)(?:\\\\)*"|\n|$)|#[^\n\r]*|\.\.\.|[$@]?-?\w+(?:\.\d+)?|[{}()[\]:]/g;
const QUERY = /^\s*(?:query\b[^{]{0,2000})?\{\s*\w/;
const DEEPEST_NAME = 8;

export const isGraphqlQuery = (document: string): boolean => QUERY.test(document);

function literalOf(token: string): string {
  if (token.startsWith('"""')) return token.slice(3, -3);
  if (!token.startsWith('"')) return token;
  try {
    return String(JSON.parse(token));
  } catch {
    return token.slice(1, -1);
  }
}

/** The arguments in the brackets that open at `start`, and where those close. */
function readArguments(tokens: string[], start: number): { args: FormField[]; end: number } {
  const args: FormField[] = [];
  const keys = [""];
  let end = start + 1;
  for (let token = tokens[end]; token !== undefined && token !== ")"; token = tokens[++end]) {
    if (token === "{") keys.push("");
    else if (token === "}") keys.pop();
    else if (tokens[end + 1] === ":") keys.splice(-1, 1, token.slice(0, 80));
    else if (!/^[[\]:(]/.test(token)) args.push({ name: keys.slice(-DEEPEST_NAME).join("."), value: literalOf(token) });
  }
  return { args, end };
}

function definitionsOf(document: string): Definition[] {
  const tokens = (document.match(TOKEN) ?? []).filter((token) => !/^[#@]/.test(token));
  const definitions: Definition[] = [];
  /** For each open selection, whether its fields are top-level ones. An inline fragment adds no level. */
  const open: boolean[] = [];
  let current: Definition = { names: [], args: [], spreads: [] };
  let isInline = false;
  for (let at = 0; at < tokens.length; at++) {
    const [token = "", next] = [tokens[at], tokens[at + 1]];
    if (token === "(") {
      const { args, end } = readArguments(tokens, at);
      if (open.at(-1)) for (const arg of args) current.args.push(arg);
      at = end;
    } else if (token === "{") {
      open.push(!open.length || isInline);
      isInline = false;
    } else if (token === "}") {
      open.pop();
      if (open.length) continue;
      definitions.push(current);
      current = { names: [], args: [], spreads: [] };
    } else if (!open.length) {
      if (current.kind) current.name ??= token;
      else current.kind = token;
    } else if (!open.at(-1) || isInline) continue;
    else if (token === "...") {
      isInline = next === "on" || next === "{" || next === "(";
      if (!isInline) current.spreads.push(tokens[++at] ?? "");
    } else if (token !== ":" && next !== ":") current.names.push(token);
  }
  return [...definitions, current];
}

/** What a document's mutations do, or nothing if it has none. A server runs every field, so every field counts. */
export function readMutation(document: string): Mutation | undefined {
  if (!/\bmutation\b/.test(document)) return undefined;
  const definitions = definitionsOf(document);
  const fragments = new Map(definitions.filter(({ kind }) => kind === "fragment").map((one) => [one.name, one]));
  const reached = new Set(definitions.filter(({ kind }) => kind === "mutation"));
  for (const { spreads } of reached) {
    for (const fragment of spreads.flatMap((name) => fragments.get(name) ?? [])) reached.add(fragment);
  }
  const names = [...reached].flatMap((definition) => definition.names);
  return names.length ? { names, args: [...reached].flatMap(({ args }) => args) } : undefined;
}
