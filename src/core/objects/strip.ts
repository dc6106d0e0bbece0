import { replaceRanges } from "../text/range.ts";
import { refusedObjects } from "../validation/objects.ts";
import type { Sink } from "../validation/sink.ts";
import { mapStrings } from "./assemble.ts";

/** The content of a call, less the secrets and the refused objects in it, wherever they can be located. */
export function stripDenied(sink: Sink) {
  const { input, args } = sink.node.event;
  const refused = refusedObjects(sink).flatMap(({ values }) => values);
  const denied = new Set([...refused, ...sink.resolved.filter(({ item }) => !item.object)].map(({ item }) => item));
  return mapStrings({ input, args }, (text) => {
    const places = sink.state.registry.locate(text).filter(({ item }) => denied.has(item));
    return replaceRanges(text, places, "[removed]");
  });
}
