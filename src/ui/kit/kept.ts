import { useMemo } from "react";
import type { z } from "zod";
import { create } from "zustand";

/** Reads what was stored under a key, or nothing if it is not what `schema` describes. */
export function readStored<T>(key: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(localStorage.getItem(key) ?? "null")).data;
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes it if it is undefined. False if the browser refuses, for want of space or by its settings. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What this page has kept. It stands in for the storage, so typing works where the browser refuses that. */
const useWritten = create<Record<string, unknown>>(() => ({}));

/** Keeps what a person typed and could not save yet, over a change of screen and a reload. Undefined lets it go. */
export function keep(key: string, value: unknown): void {
  writeStored(key, value);
  useWritten.setState({ [key]: value });
}

export function readKept<T>(key: string, schema: z.ZodType<T>, written = useWritten.getState()): T | undefined {
  return Object.hasOwn(written, key) ? schema.safeParse(written[key]).data : readStored(key, schema);
}

/** Reads what is kept, and renders again when that changes. */
export function useKept<T>(schema: z.ZodType<T>): (key: string) => T | undefined {
  const written = useWritten();
  return useMemo(() => (key) => readKept(key, schema, written), [schema, written]);
}
