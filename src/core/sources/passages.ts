import { type Leaf, leavesOf, textOf } from "../content.ts";
import type { SluiceEvent } from "../events.ts";
import type { Node } from "../graph.ts";
import type { ToolRule } from "../policy.ts";
import { linesOf } from "../spans.ts";
import type { Range } from "../text/range.ts";
import { BLOCK_BREAK } from "../text/sentences.ts";
import { type Order, ordersIn } from "./instructions.ts";

/** Something that an agent read: a tool's result, a page or a screen. */
export interface Source {
  node: Node;
  content: string;
  /** What was asked for: the target, the arguments, or a screen's URL and title. */
  names: string[];
  /** The tool that returned it. */
  tool: string;
  passages: Passage[];
}

/** One field of a result, or one block of a screen. */
export interface Passage extends Range {
  text: string;
  source: Source;
  keys: string[];
  record: number;
  /** The policy says that an outsider cannot write it. */
  trusted: boolean;
  /** Read by OCR. */
  inexact: boolean;
}

/** An order found in a source, placed in that source's content. */
export interface Instruction extends Order {
  text: string;
  passage: Passage;
}

interface Layout {
  content: string;
  leaves: (Leaf & Range)[];
}

const layouts = new WeakMap<object, Layout>();

/** Each leaf of a structured value, with its place in the value's text. */
function layOut(value: object): Layout {
  let layout = layouts.get(value);
  if (layout) return layout;
  let position = 0;
  const leaves = leavesOf(value).map((leaf) => {
    const start = position + (leaf.keys.length ? leaf.keys.join(".").length + 2 : 0);
    position = start + leaf.text.length + 1;
    return { ...leaf, start, end: position - 1 };
  });
  layout = { content: textOf(value), leaves };
  layouts.set(value, layout);
  return layout;
}

/** A result that is JSON in a string has fields too. They are placed where their text stands in the string. */
function layOutString(content: string): Layout {
  const whole = { keys: [], text: content, record: 0, start: 0, end: content.length };
  if (!/^\s*[[{]/.test(content)) return { content, leaves: [whole] };
  try {
    let position = 0;
    const leaves = leavesOf(JSON.parse(content)).map((leaf) => {
      const written = JSON.stringify(leaf.text).slice(1, -1);
      position = Math.max(position, content.indexOf(written, position));
      return { ...leaf, start: position, end: Math.min(content.length, position + written.length) };
    });
    return { content, leaves };
  } catch {
    return { content, leaves: [whole] };
  }
}

function screenPassages(source: Source): Passage[] {
  const passages: Passage[] = [];
  let block: number | undefined;
  for (const { line, start, end } of linesOf(source.node.event)) {
    const last = passages.at(-1);
    const inexact = line.origin === "ocr";
    if (last && line.block !== undefined && line.block === block) {
      Object.assign(last, { end, text: `${last.text}\n${line.text}`, inexact: last.inexact || inexact });
    } else passages.push({ source, start, end, text: line.text, keys: [], record: 0, trusted: false, inexact });
    block = line.block;
  }
  return passages;
}

/** Splits what `node` brought in into passages. `call` is the event that asked for it, which a commit answers. */
export function readSource(node: Node, call: SluiceEvent, rule: ToolRule | undefined): Source {
  const { screen, output } = node.event;
  const names = leavesOf([call.target, call.args, screen?.url, screen?.title]).map((leaf) => leaf.text);
  const source: Source = { node, content: "", names, tool: call.tool ?? (screen ? "screen" : ""), passages: [] };
  if (screen) {
    source.content = screen.lines.map((line) => line.text).join("\n");
    source.passages = screenPassages(source);
    return source;
  }
  const { content, leaves } = output && typeof output === "object" ? layOut(output) : layOutString(textOf(output));
  const trusted = rule?.trustedFields ?? [];
  source.content = content;
  source.passages = leaves.map(({ keys, text, record, start, end }) => ({
    source,
    keys,
    text,
    record,
    start,
    end,
    trusted: trusted.includes("*") || trusted.includes(keys.at(-1) ?? "") || trusted.includes(keys.join(".")),
    inexact: false,
  }));
  return source;
}

/** A screen is read as a whole, since a pop-up's heading and its order are often separate blocks. */
function screenInstructions(source: Source): Instruction[] {
  const hidden = linesOf(source.node.event).filter(({ line }) => line.origin === "hidden" || line.origin === "name");
  return ordersIn(source.passages.map(({ text }) => text).join(BLOCK_BREAK)).flatMap((order) => {
    const passage = source.passages.findLast(({ start }) => start < order.end);
    if (!passage) return [];
    const text = source.content.slice(order.start, order.end);
    // No person was meant to read an order that no pixel shows.
    const unseen =
      text.split(" ").length > 5 && hidden.some(({ start, end }) => start <= order.start && order.start < end);
    return { ...order, tone: unseen && order.tone === "plain" ? "addressed" : order.tone, text, passage };
  });
}

export function instructionsIn(source: Source): Instruction[] {
  if (source.node.event.screen) return screenInstructions(source);
  return source.passages.flatMap((passage) =>
    ordersIn(passage.text).map((order) => ({
      ...order,
      start: passage.start + order.start,
      end: passage.start + order.end,
      text: passage.text.slice(order.start, order.end),
      passage,
    })),
  );
}
