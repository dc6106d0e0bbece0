export const patchAt = <T>(items: readonly T[], index: number, patch: Partial<T>): T[] =>
  items.map((item, at) => (at === index ? { ...item, ...patch } : item));

export function moveItem<T>(items: readonly T[], from: number, to: number): T[] {
  const item = items[from];
  if (item === undefined || to < 0 || to >= items.length) return [...items];
  return items.toSpliced(from, 1).toSpliced(to, 0, item);
}

/** Saved files leave out empty lists. */
export const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length ? items : undefined);

/** Equality of JSON values, whatever the order of their keys. A key set to `undefined` counts as absent. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => sameValue(Reflect.get(a, key), Reflect.get(b, key)));
}
