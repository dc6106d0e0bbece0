import { InputError } from "../errors.ts";
import type { Policy } from "../policy/policy.ts";

const REFERENCE = /\{\{object:([^{}]{1,200})\}\}/g;

/** What a model writes in place of a value that it must never copy. Without a field, it stands for the whole object. */
export const referenceTo = (object: string, field?: string): string =>
  `{{object:${object}${field ? `.${field}` : ""}}}`;

export const hasReference = (text: string): boolean => text.includes("{{object:");

/** Applies `change` to every string in a JSON value. */
export function mapStrings<T>(value: T, change: (text: string) => string): T;
export function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

function resolveReference(name: string, policy: Policy): string {
  for (const { id, fields } of policy.objects ?? []) {
    if (name === id) return JSON.stringify(fields);
    const field = name.slice(id.length + 1);
    if (name.startsWith(`${id}.`) && Object.hasOwn(fields, field)) return String(fields[field]);
  }
  throw new InputError(`${referenceTo(name)} names no registered object or field. Check the policy's objects.`);
}

/** Replaces each reference in a JSON value by the registered value. The verifier judges the assembled payload. */
export const assemble = <T>(value: T, policy: Policy): T =>
  mapStrings(value, (text) => text.replace(REFERENCE, (_, name: string) => resolveReference(name, policy)));
