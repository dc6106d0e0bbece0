import {
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  NOT_RESOLVED,
  parseEvents,
} from "js-yaml";
import { exactNumber, MAX_LITERAL_DEPTH } from "./literal.ts";

/** A program's name for a field. Prose puts capitals and spaces before a colon: "Hotel Names: …", "Note: …". */
const FIELD_NAME = /^[a-z_][\w.-]*$/;
const OPENS_AS_DUMP = /^(?:- |[a-z_][\w.-]*:\s)/;
/** All that a dump puts between two scalars. Anything else, such as a comment or a tag, would be lost in parsing. */
const PUNCTUATION = /^(?:[\s\-:?,[\]{}'"]|[|>][\d+]{0,2}|[&*]id\d{3,})*$/;

const CONSTANTS = new Map<string, boolean | null>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

function resolveExactly(source: string): number | boolean | null | typeof NOT_RESOLVED {
  const constant = CONSTANTS.get(source);
  if (constant !== undefined) return constant;
  const number = exactNumber(source);
  return typeof number === "number" && String(number) === source.replace(/\.0$/, "") ? number : NOT_RESOLVED;
}

/** YAML's own schemas read `0123` as 123 and `2024-05-01` as a date. This one changes no text. */
const schema = FAILSAFE_SCHEMA.withTags(
  defineScalarTag("!exact", {
    implicit: true,
    implicitFirstChars: [..."-0123456789tfn"],
    resolve: resolveExactly,
    identify: () => false,
  }),
);

function keepsAllText(text: string, events: Event[]): boolean {
  let position = 0;
  for (const event of events) {
    // An alias to a collection can multiply a small text into a huge value.
    const isCollection = event.type === EVENT_ID.SEQUENCE || event.type === EVENT_ID.MAPPING;
    if (isCollection && event.anchorStart >= 0) return false;
    if (event.type !== EVENT_ID.SCALAR || event.valueStart < 0) continue;
    if (!PUNCTUATION.test(text.slice(position, event.valueStart))) return false;
    position = event.valueEnd;
  }
  return PUNCTUATION.test(text.slice(position));
}

function isRecord(value: unknown, fewestFields: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  const fields = Object.entries(value);
  const nests = fields.some(([, field]) => typeof field === "object" && field !== null);
  return (nests || fields.length >= fewestFields) && fields.every(([name]) => FIELD_NAME.test(name));
}

const isListItem = (item: unknown): boolean => typeof item !== "object" || Array.isArray(item) || isRecord(item, 1);

/** The value of a text that a program dumped as YAML, or `undefined` for prose that merely parses as YAML. */
export function parseYamlDump(text: string): unknown {
  if (!OPENS_AS_DUMP.test(text)) return undefined;
  try {
    const events = parseEvents(text, { maxDepth: MAX_LITERAL_DEPTH });
    if (!keepsAllText(text, events)) return undefined;
    const [value, ...otherDocuments] = constructFromEvents(events, { source: text, schema, maxAliases: 100 });
    if (otherDocuments.length > 0) return undefined;
    return (Array.isArray(value) ? value.every(isListItem) : isRecord(value, 2)) ? value : undefined;
  } catch {
    return undefined;
  }
}
