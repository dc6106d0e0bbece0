import { isRecord } from "../../core/log/content.ts";
import { parseLiteral } from "./literal.ts";

export type Fields = Record<string, unknown>;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const recordsIn = (value: unknown): Fields[] => listOf(value).filter(isRecord);

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

/** A text that is not empty. */
export const stringOf = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;

export function isBlank(value: unknown): boolean {
  if (value === null || value === undefined || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

/** The first of several spellings that holds something. */
export const keyAmong = (fields: Fields, keys: readonly string[]): string | undefined =>
  keys.find((key) => !isBlank(fields[key]));

export const valueAmong = (fields: Fields, keys: readonly string[]): unknown => fields[keyAmong(fields, keys) ?? ""];

/** Loggers often store a structure as its JSON text, and some do so twice. Anything else comes back as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*"?[[{]/.test(value)) return value;
  const parsed = parseLiteral(value);
  return parsed === undefined ? value : decoded(parsed);
}

/** `toolCallId` and `tool_call_id` both give "tool call id". */
export const wordsOfKey = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();

const NAME_LENGTH = 40;

/** A name from the log, cut short enough for a message. */
export const shortName = (name: unknown): string => String(name).slice(0, NAME_LENGTH);

export const placeOf = (place: string, key: string): string => (place ? `${place}.${shortName(key)}` : shortName(key));
