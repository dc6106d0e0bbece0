import { InputError, messageOf } from "../../core/errors.ts";
import { decodeText, parseJson } from "../../formats/json.ts";

const isUnread = (value: object): boolean =>
  value instanceof Response || value instanceof Blob || value instanceof Promise || Symbol.asyncIterator in value;

/** `JSON.stringify` writes these as `{}` or as numbers, and the secrets in them would go unseen. */
function revealed(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (typeof original === "bigint") return String(original);
  if (original instanceof Uint8Array) return decodeText(original);
  if (original instanceof ArrayBuffer) return decodeText(new Uint8Array(original));
  if (original instanceof Map) return [...original];
  if (original instanceof Set) return [...original];
  if (original instanceof Error) return original.message;
  if (typeof original === "object" && original !== null && isUnread(original)) throw new Error("it has unread content");
  return value;
}

/** A tool's result as JSON. What cannot be logged is refused, since the agent would read what the verifier did not. */
export function loggable(result: unknown, what: string): unknown {
  let text: string | undefined;
  try {
    text = JSON.stringify(result, revealed);
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new InputError(`${what} cannot be logged: ${cause}. Have the tool return text or plain data.`);
  }
  return text === undefined ? undefined : parseJson(text, what);
}
