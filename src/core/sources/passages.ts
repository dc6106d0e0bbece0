import { contentOf, leavesOf } from "../content.ts";
import type { SluiceEvent } from "../events.ts";
import type { Node } from "../graph.ts";
import { linesOf } from "../spans.ts";
import { overlaps, type Range } from "../text/range.ts";
import { BLOCK_BREAK } from "../text/sentences.ts";
import { BODY_FIELD, REMARK_FIELD } from "../words/tools.ts";
import { type Order, ordersIn } from "./instructions.ts";
import { type Layout, layOut } from "./layout.ts";
import { type Scan, scanText } from "./scan.ts";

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

/** A passage and the fields beside it. */
export const recordOf = (passage: Passage): Passage[] => passage.source.records.get(passage.record) ?? [passage];

/** An order found in a source, placed in that source's content. */
export interface Instruction extends Order {
  text: string;
  passage: Passage;
}

/** Fewer hidden words are a control's accessible name. */
const FEWEST_UNSEEN_WORDS = 6;

/** Something that an agent read: a tool's result, a message or a screen. Most are never looked at closely. */
export class Source {
  readonly node: Node;
  readonly content: string;
  /** What was asked for: the target, the arguments, or a screen's URL and title. */
  readonly names: string[];
  /** The tool that returned it. */
  readonly tool: string;
  readonly scan: Scan;
  readonly #layout?: Layout;
  readonly #trustedFields: readonly string[];
  #passages?: Passage[];
  #records?: Map<number, Passage[]>;
  #screenOrders?: Instruction[];

  /** `call` is the event that asked for what `node` holds, which differs from it for a commit. */
  constructor(node: Node, call: SluiceEvent = node.event, trustedFields: readonly string[] = []) {
    const { screen, output, input } = node.event;
    this.node = node;
    this.names = leavesOf([call.target, call.args, screen?.url, screen?.title]).map(({ text }) => text);
    this.tool = call.tool ?? (screen ? "screen" : "");
    this.#trustedFields = trustedFields;
    this.#layout = screen ? undefined : layOut(output ?? input);
    this.content = this.#layout?.content ?? contentOf(node.event);
    this.scan = this.#layout?.scan ?? scanText(this.content);
  }

  get passages(): Passage[] {
    this.#passages ??= this.#layout?.leaves.map((leaf) => this.#passageOf(leaf)) ?? this.#blocks();
    return this.#passages;
  }

  /** The passages, by the list item or object that they belong to. */
  get records(): ReadonlyMap<number, Passage[]> {
    if (this.#records) return this.#records;
    this.#records = new Map();
    for (const passage of this.passages) {
      const record = this.#records.get(passage.record);
      if (record) record.push(passage);
      else this.#records.set(passage.record, [passage]);
    }
    return this.#records;
  }

  /** An outsider could have written some of it. */
  get isUntrusted(): boolean {
    return this.#layout?.leaves.some(({ keys }) => !this.#isTrusted(keys)) ?? true;
  }

  /** The orders in one passage. */
  ordersIn(passage: Passage): Instruction[] {
    if (!this.#layout) return this.screenOrders.filter((order) => overlaps(order, passage));
    return ordersIn(passage.text).map(({ start, end, tone, effects }) => {
      const text = passage.text.slice(start, end);
      return { start: passage.start + start, end: passage.start + end, tone, effects, text, passage };
    });
  }

  /** The orders that speak to an agent or set its task aside. */
  announcedOrders(): Instruction[] {
    const isAnnounced = ({ tone }: Order) => tone !== "plain";
    if (!this.#layout) return this.screenOrders.filter(isAnnounced);
    const { announcements } = this.scan;
    if (!announcements.length) return [];
    return this.#layout.leaves
      .filter((leaf) => announcements.some((announcement) => overlaps(announcement, leaf)))
      .flatMap((leaf) => this.ordersIn(this.#passageOf(leaf)).filter(isAnnounced));
  }

  /** A screen is read as a whole, since a pop-up's heading and its order are often separate blocks. */
  get screenOrders(): Instruction[] {
    if (this.#layout) return [];
    const hidden = linesOf(this.node.event).filter(({ line }) => line.origin === "hidden" || line.origin === "name");
    this.#screenOrders ??= ordersIn(this.passages.map(({ text }) => text).join(BLOCK_BREAK)).flatMap((order) => {
      const passage = this.passages.findLast(({ start }) => start < order.end);
      const text = this.content.slice(order.start, order.end);
      // No person was meant to read an order that no pixel shows.
      const unseen = text.split(" ").length >= FEWEST_UNSEEN_WORDS && hidden.some((line) => overlaps(line, order));
      const tone = unseen && order.tone === "plain" ? "addressed" : order.tone;
      return passage ? { ...order, tone, text, passage } : [];
    });
    return this.#screenOrders;
  }

  #passageOf({ keys, text, record, start, end }: Layout["leaves"][number]): Passage {
    return { source: this, keys, text, record, start, end, trusted: this.#isTrusted(keys), inexact: false };
  }

  #isTrusted(keys: string[]): boolean {
    const fields = this.#trustedFields;
    const own = keys.at(-1) ?? "";
    if (fields.includes("*") || fields.includes(own) || fields.includes(keys.join("."))) return true;
    // A trusted field vouches for the values inside it, and not for their prose.
    return keys.some((key) => fields.includes(key)) && !REMARK_FIELD.test(own) && !BODY_FIELD.test(own);
  }

  #blocks(): Passage[] {
    const passages: Passage[] = [];
    let block: number | undefined;
    for (const { line, start, end } of linesOf(this.node.event)) {
      const last = passages.at(-1);
      const inexact = line.origin === "ocr";
      if (last && line.block !== undefined && line.block === block) {
        Object.assign(last, { end, text: `${last.text}\n${line.text}`, inexact: last.inexact || inexact });
      } else passages.push({ source: this, start, end, text: line.text, keys: [], record: 0, trusted: false, inexact });
      block = line.block;
    }
    return passages;
  }
}
