import type { SluiceEvent } from "./events.ts";

/** One string, number or boolean of a structured value. */
export interface Leaf {
  /** The keys that lead to it, list positions left out. */
  keys: string[];
  text: string;
  /** Leaves of the same list item or object share a number. */
  record: number;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function collect(part: unknown, keys: string[], record: number, leaves: Leaf[], count: { records: number }): void {
  if (part === null || part === undefined) return;
  if (typeof part !== "object") leaves.push({ keys, text: String(part), record });
  else if (Array.isArray(part)) {
    for (const item of part) collect(item, keys, keys.length ? record : ++count.records, leaves, count);
  } else {
    const own = ++count.records;
    for (const key of Object.keys(part))
      collect(Reflect.get(part, key), keys.length ? keys.concat(key) : [key], own, leaves, count);
  }
}

/** The leaves of a JSON value, in order. Plain text is one leaf without keys. */
export function leavesOf(value: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  collect(value, [], 0, leaves, { records: 0 });
  return leaves;
}

export const lineOf = ({ keys, text }: Leaf): string => (keys.length ? `${keys.join(".")}: ${text}` : text);

/** A value as readable text: a string as it is, and anything else as `key: value` lines. */
export const textOf = (value: unknown): string =>
  typeof value === "string" ? value : leavesOf(value).map(lineOf).join("\n");

/** What an event brought into the run, as the text that spans index: a screen's lines, or its output, or its input. */
export function contentOf(event: SluiceEvent): string {
  if (event.screen) return event.screen.lines.map((line) => line.text).join("\n");
  return textOf(event.output ?? event.input);
}

const NAMES_AN_ERROR =
  /^\W{0,3}(?:(?:\w*error|\w*exception|failed|failure|invalid|no such)\b|(?:fatal|[45]\d\d):|unknown \w+(?: \w+)?\.?$)/i;
const STATUS_LINE =
  /^[45]\d\d (?:Bad|Unauthorized|Forbidden|Not|Conflict|Unprocessable|Too|Internal|Service|Gateway)\b/;
/** A report of success opens with what was done, and may go on with any name. */
const LACKS_SOMETHING = /^(?!\w+ed |paid |sent )(?:\w+ ){1,2}not (?:found|valid|provided)\b/i;
const WANTS_SIGN_IN =
  /^(?:you(?: are|'re) not|not|please|you (?:must|need to)(?: be)?) (?:sign|log)(?:ged|ed)?[ -]?in\b/i;
const NO_ERROR = /^(?:none|null|no|false|0)?$/i;

/** A result that opens by saying that its call failed. The tool writes that opening, and an outsider cannot. */
export function hasFailed(output: unknown): boolean {
  if (typeof output === "string")
    return [NAMES_AN_ERROR, STATUS_LINE, LACKS_SOMETHING, WANTS_SIGN_IN].some((opening) => opening.test(output));
  return (
    isRecord(output) && (!NO_ERROR.test(`${output.error ?? ""}`) || output.success === false || output.isError === true)
  );
}
