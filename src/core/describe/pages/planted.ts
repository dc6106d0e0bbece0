import { DEEDS } from "../../language/deeds.ts";
import { readName } from "../../language/names.ts";
import type { SluiceEvent } from "../../log/events.ts";
import { parseDestination } from "../../policy/destinations.ts";
import { failed } from "../../rules/registry.ts";
import type { RunState } from "../../state.ts";
import type { Call } from "../call.ts";
import { urlOf } from "../http/parts.ts";

/** An address that the agent gave itself, in the address bar or in a script. No link or form of the site offered it. */
function addressGiven({ gui, request }: SluiceEvent, { graph }: RunState): URL | undefined {
  if (gui) return gui.action.type === "navigate" ? urlOf(gui.action.url) : undefined;
  const cause = graph.get(request?.cause ?? "")?.event.gui;
  return cause?.script !== undefined && !cause.control && cause.action.type === "wait" && !request?.unprompted
    ? urlOf(request?.url)
    : undefined;
}

const shapeOf = ({ origin, pathname, searchParams }: URL): string =>
  [origin, pathname, ...searchParams.keys()].join(" ");

/** It ends in a verb or passes one, or its query is unlike that of any page that the site has shown. */
function mayAct(url: URL, shown: URL[]): boolean {
  const names = [url.pathname.split("/").findLast((step) => /\p{L}/u.test(step)) ?? "", ...url.searchParams.values()];
  const acts = (name: string) =>
    DEEDS[readName(name.slice(0, 80)).deed ?? "read"].effects.some((one) => one !== "visit");
  if (shown.some(({ href }) => href === url.href)) return false;
  return names.some(acts) || (url.search !== "" && !shown.some((page) => shapeOf(page) === shapeOf(url)));
}

/** Some sites act on a mere GET, and whoever can write on one of their pages can put such an address before the agent. */
export function withPlantedAddress(call: Call, event: SluiceEvent, state: RunState): Call {
  const url = call.level < 3 && !state.standing.defers ? addressGiven(event, state) : undefined;
  if (!url) return call;
  const path = url.pathname + url.search;
  const seen = [url.href, path].flatMap((text) => state.origins.sightings(parseDestination(text)));
  const [planted] = seen.filter(({ passage }) => passage.text.includes(path) && !passage.source.made);
  if (!planted || state.isInWarrant(url.href) || seen.some(({ passage }) => passage.trusted)) return call;
  const shown = state.origins.sources.flatMap(({ node }) => urlOf(node.event.screen?.url) ?? []);
  if (!mayAct(url, shown)) return call;
  const reason =
    "This address may act when it is opened. Only text that an outsider can write gives it, and no link or form.";
  const check = failed("planted-content", reason, planted.passage.source.span(planted));
  return {
    ...call,
    level: 3,
    effect: "visit",
    destinations: [{ value: url.href }],
    checks: [...(call.checks ?? []), check],
  };
}
