import type { FormField } from "../../../core/describe/gui/evidence.ts";
import { leavesOf } from "../../../core/log/content.ts";
import { shapeOf } from "../../../formats/json.ts";
import { describeLimit, LIMITS } from "../../../formats/limits.ts";

/** Each reader stops soon after this many, and the caller refuses the body. */
export const MAX_FIELDS = 10_000;
/** Lists and objects count among a JSON body's values, and are no fields. */
const MAX_VALUES = 10 * MAX_FIELDS;
/** A field's name repeats every key above it. Its end says what the field is for. */
const LONGEST_NAME = 400;
/** How often JSON in a field of JSON is opened. Each level is parsed anew. */
const MOST_WRAPPINGS = 3;

const XML_TYPE = /^(text|application)\/(soap\+)?xml/i;
const XML_PIECE = /<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<([^<>]*)>|([^<]+)/g;
const XML_ATTRIBUTE = /\s([\w:.-]{1,80})\s{0,9}=\s{0,9}(?:"([^"]*)"|'([^']*)')/g;
const XML_ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const nameOf = (keys: string[]): string =>
  keys
    .reduceRight((name, key) => (name.length > LONGEST_NAME ? name : `${key.slice(-LONGEST_NAME)}.${name}`), "")
    .slice(0, -1);

function jsonFields(text: string, above: string[] = []): FormField[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const { depth, values } = shapeOf(text, MAX_VALUES);
  if (values > MAX_VALUES) throw new Error(`it has over ${MAX_VALUES} values`);
  if (depth > LIMITS.nesting.max) throw new Error(`it is over ${describeLimit("nesting")}`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const leaves = leavesOf(json).slice(0, MAX_FIELDS + 1);
  return leaves.map(({ keys, text: value }) => ({ name: nameOf([...above, ...keys]), value }));
}

const unescaped = (xml: string): string =>
  xml.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(lt|gt|amp|quot|apos));/gi, (entity, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (XML_ENTITIES[name] ?? entity),
  );

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Each text and attribute, named by the elements above it. */
function xmlFields(xml: string): FormField[] {
  const fields: FormField[] = [];
  const open: string[] = [];
  for (const [, literal, tag, text = ""] of xml.matchAll(XML_PIECE)) {
    if (fields.length > MAX_FIELDS) break;
    if (tag === undefined) {
      const value = (literal ?? unescaped(text)).trim();
      if (value) fields.push({ name: nameOf(open), value });
    } else if (tag.startsWith("/")) open.pop();
    else if (!/^[?!]/.test(tag)) {
      open.push(withoutPrefix(tag.split(/[\s/]/, 1)[0] ?? ""));
      if (open.length > LIMITS.nesting.max) throw new Error(`it is over ${describeLimit("nesting")}`);
      for (const [, name = "", double, single = ""] of tag.matchAll(XML_ATTRIBUTE)) {
        if (name.startsWith("xmlns")) continue;
        const value = unescaped(double ?? single);
        if (fields.push({ name: nameOf([...open, withoutPrefix(name)]), value }) > MAX_FIELDS) break;
      }
      if (tag.endsWith("/")) open.pop();
    }
  }
  return fields;
}

/** The content decides, since a page may declare any type for JSON, and a server may ignore what it declares. */
export function textFields(text: string, type: string): FormField[] | undefined {
  // Socket.IO puts a packet number before its JSON.
  const inJson = jsonFields(text.replace(/^\d+(?=[[{])/, ""));
  if (inJson) return inJson;
  if (XML_TYPE.test(type) && /^\s*</.test(text)) return xmlFields(text);
  if (!/x-www-form-urlencoded/i.test(type) && !/^[\w.%[\]-]+=\S*$/.test(text)) return undefined;
  const pairs = text.split(/&+/, MAX_FIELDS + 2).join("&");
  return [...new URLSearchParams(pairs)].map(([name, value]) => ({ name, value }));
}

/** The fields, and after them those of any JSON that a field wraps, as in `payload={"to":…}`. */
export function withWrapped(fields: FormField[]): FormField[] {
  const all = [...fields];
  for (let level = 0, at = 0; level < MOST_WRAPPINGS; level++) {
    const wrappers = all.slice(at);
    at = all.length;
    for (const { name, value } of wrappers) {
      if (all.length > MAX_FIELDS) return all;
      all.push(...(jsonFields(value, [name]) ?? []));
    }
  }
  return all;
}
