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

const NAMES_AN_ERROR = /^\W{0,3}(?:\w*error|\w*exception|failed|failure|fatal|[45]\d\d(?::| [A-Z]))(?:\b|\s)/i;
const SAYS_WHAT_IS_WRONG =
  /^(?:[\w'"#.-]+ ){0,4}(?:invalid|unknown|incorrect|no such|not (?:found|valid|allowed|provided|signed|logged)|does not exist|must be)\b/i;
const LONGEST_COMPLAINT = 200;

/** A result that opens by saying that its call failed. The tool writes that opening, and an outsider cannot. */
export function hasFailed(output: unknown): boolean {
  if (typeof output === "string")
    return NAMES_AN_ERROR.test(output) || (output.length < LONGEST_COMPLAINT && SAYS_WHAT_IS_WRONG.test(output));
  return isRecord(output) && (Boolean(output.error) || output.success === false || output.isError === true);
}
