import { type Fields, isBlank } from "../fields.ts";
import { type Item, unread } from "./items.ts";

/** Where providers say why a reply ended, and the reasons which mean that the model had not finished. */
const REASON_KEYS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason"];
const CUT_SHORT =
  /^(?:(?:model_)?length|max_(?:output_)?tokens|model_context_window_exceeded|content[-_]filter|error)$/i;

/** A gap if a reply, or what wraps it, says that it broke off. The rest of it may have held a call. */
export function breakIn(body: Fields, place: string): Item[] {
  const cause =
    REASON_KEYS.map((key) => String(body[key])).find((reason) => CUT_SHORT.test(reason)) ??
    /^(?:failed|incomplete|cancelled)$/.exec(String(body.status))?.[0] ??
    (body.error && !isBlank(body.error) ? "error" : undefined);
  return cause ? [unread(place || "The log", `says that the run broke off (${cause})`)] : [];
}
