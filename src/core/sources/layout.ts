import { type Leaf, leavesOf, textOf } from "../content.ts";
import { memoize } from "../text/memo.ts";
import type { Range } from "../text/range.ts";

/** A result as text, with the place of each of its fields in that text. */
export interface Layout {
  content: string;
  leaves: (Leaf & Range)[];
}

const layouts = new WeakMap<object, Layout>();

function layOutValue(value: object): Layout {
  let position = 0;
  const leaves = leavesOf(value).map(({ keys, text, record }) => {
    const start = position + (keys.length ? keys.join(".").length + 2 : 0);
    position = start + text.length + 1;
    return { keys, text, record, start, end: position - 1 };
  });
  return { content: textOf(value), leaves };
}

/** A result that is JSON in a string has fields too. They are placed where their text stands in the string. */
const layOutString = memoize((content): Layout => {
  const whole = { content, leaves: [{ keys: [], text: content, record: 0, start: 0, end: content.length }] };
  if (!/^\s*[[{]/.test(content)) return whole;
  try {
    let position = 0;
    const leaves = leavesOf(JSON.parse(content)).map((leaf) => {
      const written = JSON.stringify(leaf.text).slice(1, -1);
      position = Math.max(position, content.indexOf(written, position));
      return { ...leaf, start: position, end: Math.min(content.length, position + written.length) };
    });
    return { content, leaves };
  } catch {
    return whole;
  }
});

export function layOut(result: unknown): Layout {
  if (!result || typeof result !== "object") return layOutString(textOf(result));
  const layout = layouts.get(result) ?? layOutValue(result);
  layouts.set(result, layout);
  return layout;
}
