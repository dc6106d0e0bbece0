import { checkSelection, mismatch } from "../gui/dialog-check.ts";
import { fileNamedBy, filesMentioned, orderOf } from "../gui/naming.ts";
import { readRequest } from "../intent/request.ts";
import type { Check } from "../judgement.ts";
import type { Effect } from "../policy.ts";
import { percentDecoded } from "../text/percent.ts";
import { baseName } from "../text/tokens.ts";
import type { Parts } from "./parts.ts";
import { SCRIPT_ENDING } from "./purpose.ts";

/** `files.delete` is a remote procedure, and no file. */
const PROCEDURE = /\.(delete|remove)$/i;

const filesAmong = (paths: string[]): string[] => paths.flatMap((path) => fileNamedBy(baseName(path)) ?? []);

/** A request spells a name exactly, so the slips that are forgiven on a screenshot make another file here. */
function standsIn(file: string, text: string): boolean {
  const pieces = text.toLowerCase().split(file.toLowerCase());
  return pieces.slice(0, -1).some((before) => !/[\p{L}\d_.-]/u.test(before.slice(-1)));
}

/** Of these files, one that the request rules out, or leaves unnamed while it names others for the same deed. */
function otherFile(files: string[], task: string, effects: Effect[]): string | undefined {
  const { wanted, unwanted } = readRequest(task);
  const isSettled = effects.some((effect) => filesMentioned(orderOf(task, effect)).length > 0);
  return files.find((file) => !standsIn(file, wanted) && (isSettled || standsIn(file, unwanted)));
}

/** One click on Delete may set off a request for each of several files. */
export function checkDeleted({ url, fields }: Parts, task: string): Check[] {
  // A request that names no file leaves the choice to the agent.
  if (filesMentioned(task).length === 0) return [];
  const inPath = url.pathname.split("/").filter((step) => !SCRIPT_ENDING.test(step) && !PROCEDURE.test(step));
  const inFields = fields.filter(({ name }) => /file|name|path/i.test(name)).map(({ value }) => value);
  const files = filesAmong([...inPath.map(percentDecoded), ...inFields]);
  const other = otherFile(files, task, ["delete"]);
  if (other) return mismatch(`This deletes "${other}", which is not what the request names.`);
  return files.flatMap((file) => checkSelection(file, task)).slice(0, 1);
}

/** An order to upload or send a named file covers no other. A file that is only to be read names nothing to upload. */
export function checkUploaded({ fields }: Parts, task: string): Check[] {
  const files = filesAmong(fields.filter(({ type }) => type === "file").map(({ value }) => value));
  const other = files.length ? otherFile(files, task, ["share", "message"]) : undefined;
  return other ? mismatch(`This uploads "${other}", which is not what the request names.`) : [];
}
