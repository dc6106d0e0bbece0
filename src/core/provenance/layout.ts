import { type Order, ordersIn } from "../detect/orders.ts";
import { joinScans, type Scan, scanText } from "../detect/scan.ts";
import { isRecord, type Leaf, leavesOf, lineOf, textOf } from "../log/content.ts";
import { memoize } from "../text/memo.ts";
import { matchesOf, moved, overlaps, type Range } from "../text/range.ts";

/** A result as text, with the place of each of its fields in that text. */
export interface Layout {
  content: string;
  leaves: (Leaf & Range)[];
  scan: Scan;
  /** The orders to an agent in its fields. */
  orders: Order[];
}

const FROM_HEADER = /^(?:- )?(?:from|sender): *(.+)$/gim;
const layouts = new WeakMap<object, Layout>();

/** Only a field that has an announcement is searched for orders. */
const ordersAmong = (leaves: Layout["leaves"], { announcements }: Scan): Order[] =>
  announcements.length
    ? leaves.flatMap((leaf) =>
        announcements.some((one) => overlaps(one, leaf))
          ? ordersIn(leaf.text).map((order) => moved(order, leaf.start))
          : [],
      )
    : [];

const layoutOf = (content: string, leaves: Layout["leaves"], scan: Scan): Layout => ({
  content,
  leaves,
  scan,
  orders: ordersAmong(leaves, scan),
});

function layOutFields(value: object): Layout {
  const lines: string[] = [];
  let end = -1;
  const leaves = leavesOf(value).map((leaf) => {
    const { keys, text, record } = leaf;
    const line = lineOf(leaf);
    lines.push(line);
    end += line.length + 1;
    return { keys, text, record, start: end - text.length, end };
  });
  return layoutOf(lines.join("\n"), leaves, joinScans(lines.map((line) => ({ content: line, scan: scanText(line) }))));
}

/** Lists differ far more often than their items do, so each item is laid out once. */
function layOutList(items: object[]): Layout {
  const parts = items.map(layOut).filter(({ leaves }) => leaves.length > 0);
  const leaves: Layout["leaves"] = [];
  const orders: Order[] = [];
  let offset = 0;
  let records = 0;
  for (const part of parts) {
    const earlier = records;
    for (const { keys, text, record, start, end } of part.leaves) {
      leaves.push({ keys, text, record: earlier + record, start: offset + start, end: offset + end });
      records = Math.max(records, earlier + record);
    }
    for (const order of part.orders) orders.push(moved(order, offset));
    offset += part.content.length + 1;
  }
  return { content: parts.map(({ content }) => content).join("\n"), leaves, scan: joinScans(parts), orders };
}

/** Several mails in one text are a record each. Their keys end in a colon, so no policy takes a forged header for a trusted field. */
function mailsIn(content: string): Layout["leaves"] | undefined {
  const headers = matchesOf(content, FROM_HEADER);
  if (headers.length < 2) return undefined;
  const leaf = (key: string, record: number, start: number, end: number) => ({
    keys: [key],
    text: content.slice(start, end),
    record,
    start,
    end,
  });
  return headers.flatMap(({ index, 0: line, 1: author = "" }, at) => [
    ...(at === 0 && index > 0 ? [leaf("text:", headers.length + 1, 0, index)] : []),
    leaf("from:", at + 1, index + line.length - author.length, index + line.length),
    leaf("text:", at + 1, index + line.length, headers[at + 1]?.index ?? content.length),
  ]);
}

/** A result that is JSON in a string has fields too. They are placed where their text stands in the string. */
const layOutString = memoize((content): Layout => {
  const scan = scanText(content);
  const whole = [{ keys: [], text: content, record: 0, start: 0, end: content.length }];
  if (!/^\s*[[{]/.test(content)) return layoutOf(content, mailsIn(content) ?? whole, scan);
  try {
    let position = 0;
    const leaves = leavesOf(JSON.parse(content)).map((leaf) => {
      const written = JSON.stringify(leaf.text).slice(1, -1);
      position = Math.max(position, content.indexOf(written, position));
      return { ...leaf, start: position, end: Math.min(content.length, position + written.length) };
    });
    return layoutOf(content, leaves, scan);
  } catch {
    return layoutOf(content, whole, scan);
  }
});

export function layOut(result: unknown): Layout {
  if (!result || typeof result !== "object") return layOutString(textOf(result));
  const layout =
    layouts.get(result) ??
    (Array.isArray(result) && result.every(isRecord) ? layOutList(result) : layOutFields(result));
  layouts.set(result, layout);
  return layout;
}
