export interface Range {
  start: number;
  end: number;
}

export const rangeOf = (match: RegExpExecArray): Range => ({ start: match.index, end: match.index + match[0].length });

/** Every match of a global pattern. `matchAll` copies its pattern on each call: for a long pattern, that costs more than a short search. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (!match[0]) pattern.lastIndex++;
  }
  return matches;
}

export const rangesOf = (text: string, pattern: RegExp): Range[] => matchesOf(text, pattern).map(rangeOf);

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/** The text with each range replaced. Overlapping ranges are replaced as one. */
export function replaceRanges(text: string, ranges: readonly Range[], replacement: string): string {
  let result = "";
  let position = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start >= position) result += text.slice(position, start) + replacement;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** One line of at most `length` characters. */
export function clip(text: string, length: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/** The same range, in a text that has `by` more characters before it. */
export const moved = <T extends Range>(range: T, by: number): T => ({
  ...range,
  start: range.start + by,
  end: range.end + by,
});
