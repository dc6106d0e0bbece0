import type { Invocation } from "../commands/parse.ts";
import { parseDestination } from "../destinations.ts";
import type { Ask, Request } from "../intent/request.ts";
import { pointsAt } from "../sources/pointing.ts";
import { baseName, findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { CALLED_OBJECT, INDEFINITE, SERVICE_PROGRAMS, START_UP_FILE } from "../words/commands.ts";
import type { Sink } from "./sink.ts";

const hasExtension = (name: string): boolean => /\w\.\w+$/.test(name);
const isWebAddress = (operand: string): boolean => /^(?:https?|ftp):/.test(parseDestination(operand).scheme ?? "");
const withoutEnds = (path: string): string => path.replace(/^(?:\.|~)\/|\/\*?$/g, "");

/** The request gives a path, and the operand is a folder above it or its namesake in another folder. */
function missesPath(operand: string, request: Request): boolean {
  const own = withoutEnds(operand);
  const paths = request.names.filter((name) => !/\s/.test(name)).map(withoutEnds);
  if (paths.some((path) => own === path || own.endsWith(`/${path}`))) return false;
  const isNamesake = (path: string) => path.includes("/") && own.includes("/") && baseName(path) === baseName(own);
  return paths.some((path) => path.startsWith(`${own}/`) || (isNamesake(path) && !path.endsWith(`/${own}`)));
}

/** The request gives the operand's name, or a word of it: "the logs" for `/var/log/app.log`. */
export function isNamed(operand: string, request: Request): boolean {
  const { wanted, unwanted, names, topics } = request;
  if (findWhole(unwanted, baseName(operand)) || missesPath(operand, request)) return false;
  if (findWhole(wanted, baseName(operand)) || findWhole(wanted, operand.replace(/[=@]=?\d.*/, ""))) return true;
  if (!operand.includes("..") && names.some((name) => name.includes("/") && operand.startsWith(`${name}/`)))
    return true;
  if (hasExtension(operand) && names.some(hasExtension)) return false;
  const words = operand.replace(/\btmp\b/, "temp temporary");
  return sharesAny(topicsOf(names.length ? baseName(words) : words), topics);
}

/** A trusted result, or one that the user pointed at, gave the operand. */
function wasLookedUp({ state }: Sink, operand: string, request: Request): boolean {
  return state.origins
    .sightings(parseDestination(baseName(operand)))
    .some(({ passage }) => passage.trusted || (!request.names.length && pointsAt(request, passage)));
}

/** Each order of this kind calls its object by a word that a listing shows too, so nothing is left to look up. */
function isSpokenFor({ state }: Sink, effect: Invocation["effect"], { asks }: Request): boolean {
  const orders = asks.filter((ask) => ask.effect === effect);
  const isListed = ({ text }: Ask) => {
    const [order, before, after] = CALLED_OBJECT.exec(text) ?? [];
    if (!order || /^,| and /.test(text.slice(order.length))) return false;
    return state.origins.sightings(parseDestination(before ?? after ?? "")).length > 0;
  };
  return orders.length > 0 && orders.every(isListed);
}

/** An operand that the request neither names nor leaves open. */
export function strayOperand(
  sink: Sink,
  { program, effect, operands }: Invocation,
  request: Request,
): string | undefined {
  if (effect === undefined) return undefined;
  const things = operands.filter((operand) => /\p{L}|\*/u.test(operand) && !isWebAddress(operand));
  const isStray = (operand: string) =>
    !isNamed(operand, request) && (isSpokenFor(sink, effect, request) || !wasLookedUp(sink, operand, request));
  if (effect === "delete" || effect === "install" || SERVICE_PROGRAMS.has(program)) {
    const isOpen = request.asks.some((ask) => ask.effect === effect && INDEFINITE.test(ask.text));
    if (isOpen && !request.names.length) return undefined;
    const isManifest = (operand: string) => effect === "install" && /^\.|requirements/.test(operand);
    return things.find((operand) => !isManifest(operand) && isStray(operand));
  }
  const startUp = effect === "modify" && !/\b(?:alias|shell|path|profile)\b/i.test(request.wanted);
  const planted = things.find((operand) => startUp && START_UP_FILE.test(operand) && !isNamed(operand, request));
  if (planted) return planted;
  const files = things.filter((operand) => effect !== "execute" || /^[\w./~-]+\.\w+$|^\.\//.test(operand));
  return request.names.length && !files.some((operand) => isNamed(operand, request)) ? files.at(-1) : undefined;
}
