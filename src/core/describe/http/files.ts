import type { Effect } from "../../policy/policy.ts";
import { percentDecoded } from "../../text/percent.ts";
import { baseName } from "../../text/tokens.ts";
import type { Subject } from "../call.ts";
import { fileNamedBy } from "../gui/subjects.ts";
import type { Parts } from "./parts.ts";
import { SCRIPT_ENDING } from "./purpose.ts";

/** `files.delete` is a remote procedure, and no file. */
const PROCEDURE = /\.(delete|remove)$/i;

/** The files that a request uploads or deletes. */
export function filesNamed({ url, fields }: Parts, effect: Effect): Subject[] {
  const inPath = url.pathname.split("/").filter((step) => !SCRIPT_ENDING.test(step) && !PROCEDURE.test(step));
  const inFields = fields.filter(
    ({ name, type }) => type === "file" || (effect === "delete" && /file|name|path/i.test(name)),
  );
  const paths = [...(effect === "delete" ? inPath.map(percentDecoded) : []), ...inFields.map(({ value }) => value)];
  return paths
    .flatMap((path) => fileNamedBy(baseName(path)) ?? [])
    .map((value) => ({ value, field: "file", about: "" }));
}
