import { visit } from "jsonc-parser";

export interface RepeatedKey {
  path: (string | number)[];
  message: string;
  offset: number;
  length: number;
  line: number;
}

const MESSAGE = "This key is repeated, so its first value would be lost. Join the two into one.";

/** The first key that an object of a JSON text repeats. With `within`, only that top-level key and its value count. */
export function repeatedKeyIn(text: string, within?: string): RepeatedKey | undefined {
  const open: Set<string>[] = [];
  let repeated: RepeatedKey | undefined;
  const counts = ([top]: (string | number)[]) => within === undefined || top === undefined || top === within;
  visit(text, {
    onArrayBegin: (_offset, _length, _line, _column, path) => counts(path()),
    // Without this, the library never resumes after a list that it was told to skip.
    onArrayEnd: () => {},
    onObjectBegin(_offset, _length, _line, _column, path) {
      open.push(new Set());
      return counts(path());
    },
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset, length, line, _column, parent) {
      const path = [...parent(), key];
      if (open.at(-1)?.has(key) && counts(path))
        repeated ??= { path, message: MESSAGE, offset, length, line: line + 1 };
      open.at(-1)?.add(key);
    },
  });
  return repeated;
}
