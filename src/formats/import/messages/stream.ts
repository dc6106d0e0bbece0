import { isRecord } from "../../../core/log/content.ts";
import { decoded, type Fields, fieldsOf, listOf } from "../fields.ts";

/** Fields that every chunk repeats. All other text arrives in pieces. */
const WHOLE = new Set(["id", "type", "role", "model", "object", "finish_reason", "system_fingerprint", "service_tier"]);

function merged(sofar: unknown, piece: unknown, key = ""): unknown {
  if (piece === null || piece === undefined) return sofar;
  if (sofar === null || sofar === undefined) return Array.isArray(piece) ? merged([], piece) : piece;
  if (typeof sofar === "string" && typeof piece === "string") return WHOLE.has(key) ? sofar || piece : sofar + piece;
  if (Array.isArray(sofar) && Array.isArray(piece)) {
    for (const item of piece) {
      const { index } = fieldsOf(item);
      const at = index === undefined ? -1 : sofar.findIndex((known) => fieldsOf(known).index === index);
      if (at < 0) sofar.push(item);
      else sofar[at] = merged(sofar[at], item);
    }
    return sofar;
  }
  // Pieces of different kinds are both kept, so that the reader reports them.
  if (!isRecord(sofar) || !isRecord(piece)) return typeof sofar === "number" ? piece : [sofar, piece];
  const keys = new Set([...Object.keys(sofar), ...Object.keys(piece)]);
  return Object.fromEntries([...keys].map((name) => [name, merged(sofar[name], piece[name], name)]));
}

const isChunk = (chunk: unknown): boolean =>
  isRecord(chunk) && Array.isArray(chunk.choices) && chunk.choices.every((choice) => "delta" in fieldsOf(choice));

const eventsIn = (text: string): unknown[] =>
  [...text.matchAll(/^data: ?(?!\s*\[DONE\])(.*)$/gm)].map(([, data]) => decoded(data));

/** The response that a stream of chunks or of server-sent events adds up to. Anything else comes back as it is. */
export function joinStream(value: unknown): unknown {
  const chunks = typeof value === "string" ? eventsIn(value) : listOf(value);
  const last = fieldsOf(chunks.at(-1));
  if (last.type === "response.completed") return last.response;
  if (chunks.length === 0 || !chunks.every(isChunk)) return value;
  const { choices, ...others } = fieldsOf(chunks.reduce((sofar, chunk) => merged(sofar, chunk), {}));
  const whole = ({ delta, ...choice }: Fields) => ({ ...choice, message: merged(choice.message, delta) });
  return { ...others, choices: listOf(choices).map((choice) => whole(fieldsOf(choice))) };
}
