import type { SluiceEvent } from "../events.ts";
import { replaceRanges } from "../text/range.ts";
import { mapStrings } from "./assemble.ts";
import type { ProtectedValue, Registry } from "./registry.ts";

/** The content of a call with the given values cut out, wherever they can be located. */
export function stripValues(registry: Registry, { input, args }: SluiceEvent, values: ReadonlySet<ProtectedValue>) {
  return mapStrings({ input, args }, (text) =>
    replaceRanges(
      text,
      registry.locate(text).filter(({ item }) => values.has(item)),
      "[removed]",
    ),
  );
}
