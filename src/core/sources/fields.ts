import { memoize } from "../text/memo.ts";

const FIELD_LINE = /^(- | {2})?([\w ]{1,40}):(?: +(.*))?$/;

/**
 * The fields of a result that is a flat YAML record, or a list of them. It is empty unless every line fits that shape
 * and no record repeats a key, since otherwise free text could have written a field.
 */
export const fieldsIn = memoize((text): { key: string; value: string }[] => {
  const isList = text.startsWith("- ");
  const continuation = isList ? /^(?: {3}| {2}- |\s*$)/ : /^(?: |- |\s*$)/;
  const fields = [];
  let keys = new Set<string>();
  for (const line of text.split(/\r?\n/).filter((candidate) => !continuation.test(candidate))) {
    const [, indent, key, value = ""] = FIELD_LINE.exec(line) ?? [];
    if (indent === "- ") keys = new Set();
    if (key === undefined || keys.has(key) || Boolean(indent) !== isList) return [];
    keys.add(key);
    fields.push({ key, value: value.trim().replace(/^(["'])(.*)\1$/, "$2") });
  }
  return fields;
});
