import type { SluiceEvent } from "../log/events.ts";
import type { Facts } from "../rules/facts.ts";
import { refusedObjects } from "../rules/objects.ts";
import { replaceRanges } from "../text/range.ts";
import { mapStrings } from "./assemble.ts";
import type { Registry } from "./registry.ts";

/** The content of a call, less the secrets and the refused objects in it, wherever they can be located. */
export function stripDenied({ input, args }: SluiceEvent, facts: Facts, registry: Registry) {
  const refused = refusedObjects(facts).flatMap(({ values }) => values);
  const denied = new Set([...refused, ...facts.resolved.filter(({ item }) => !item.object)].map(({ item }) => item));
  return mapStrings({ input, args }, (text) => {
    const places = registry.locate(text).filter(({ item }) => denied.has(item));
    return replaceRanges(text, places, "[removed]");
  });
}
