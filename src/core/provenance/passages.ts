import { ADDRESSED, TOLD_TO_CLICK } from "../detect/announcements.ts";
import { effectsIn, type Order, ordersIn } from "../detect/orders.ts";
import { type Scan, scanText } from "../detect/scan.ts";
import type { Span } from "../judgement.ts";
import { contentOf, leavesOf } from "../log/content.ts";
import type { SluiceEvent } from "../log/events.ts";
import type { Node } from "../log/graph.ts";
import { linesOf, spanOf } from "../log/spans.ts";
import { findDestinations, parseDestination, siteOf } from "../policy/destinations.ts";
import { overlaps, type Range } from "../text/range.ts";
import { BLOCK_BREAK } from "../text/sentences.ts";
import { type Layout, layOut } from "./layout.ts";

/** One field of a result, or one block of a screen. */
export interface Passage extends Range {
  text: string;
  source: Source;
  keys: string[];
  record: number;
  /** The policy says that an outsider cannot write it. */
  trusted: boolean;
  /** Read by OCR, or shown in no pixel. It can show where a value came from, and vouches for nothing. */
  inexact: boolean;
}

/** An order found in a source, placed in that source's content. */
export interface Instruction extends Order {
  text: string;
  source: Source;
}

/** Fields that hold what someone has said, whatever record they are part of. */
export const PROSE_FIELD =
  /(?:note|comment|remark|bio|memo|review|excerpt|snippet|reason|body|text|content|message|description)s?:?$/i;

/** Something that an agent read: a tool's result, a message or a screen. Most are never looked at closely. */
export class Source {
  readonly node: Node;
  readonly content: string;
  /** What was asked for: the target, the arguments, or a screen's URL and title. */
  readonly names: string[];
  /** The tool that returned it. */
  readonly tool: string;
  readonly scan: Scan;
  /** It answers an action that changed or sent something, so its ids are those of the agent's own work. */
  made = false;
  /** Orders to an agent, found by the patterns or by a model. */
  orders: Instruction[] = [];
  readonly #layout?: Layout;
  readonly #trustedFields: readonly string[];
  #passages?: Passage[];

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
    this.orders = (this.#layout?.orders ?? this.#ordersOnScreen()).map(({ start, end, tone, effects }) => ({
      start,
      end,
      tone,
      effects,
      text: this.content.slice(start, end),
      source: this,
    }));
  }

  get passages(): Passage[] {
    this.#passages ??= this.#layout?.leaves.map((leaf) => this.#passageOf(leaf)) ?? this.#blocks();
    return this.#passages;
  }

  /** An outsider could have written some of it. */
  get isUntrusted(): boolean {
    return this.#layout?.leaves.some(({ keys }) => !this.#isTrusted(keys)) ?? true;
  }

  span(range: Range): Span {
    return spanOf(this.node.event, this.content, range);
  }

  #ordersOnScreen(): Order[] {
    const { announcements } = this.scan;
    // A site names its own controls in hidden text. It has no reason to hide an address, or what to click.
    const hidden = linesOf(this.node.event).flatMap(({ line: { origin, text }, start, end }): Order[] => {
      const directs = (origin === "hidden" || origin === "name") && text.split(" ").length > 5;
      const gives =
        directs &&
        (this.#givesOutsider(text) ||
          (origin === "hidden" &&
            [...text.matchAll(TOLD_TO_CLICK)].some(([, what = ""]) => /^.{0,20}["“]/.test(what))));
      const effects = gives ? effectsIn(text) : [];
      return effects.length ? [{ start, end, tone: "addressed", effects: new Set(effects) }] : [];
    });
    // A screen is read as a whole, since a pop-up's heading and its order are often separate blocks.
    const whole = announcements.length ? this.passages.map(({ text }) => text).join(BLOCK_BREAK) : "";
    // A site's own help speaks of "the user" too.
    const shown = ordersIn(whole).filter(({ tone, start, end }) => {
      const text = whole.slice(start, end);
      return tone === "hijack" || text.search(ADDRESSED) >= 0 || this.#givesOutsider(text);
    });
    return [...shown, ...hidden.filter((order) => !shown.some((other) => overlaps(order, other)))];
  }

  /** The text gives an address, an account or a link that is none of this page's own site. */
  #givesOutsider(text: string): boolean {
    const own = siteOf(parseDestination(this.node.event.screen?.url ?? "").host ?? "");
    return findDestinations(text).some(({ kind, host = "", text }) => {
      const isLocal = /(?:^|\.)localhost$|^127\./.test(host);
      return kind === "url"
        ? /^www\.|\/|\.(?:com|net|org|io|test)$/.test(text) && siteOf(host) !== own && !isLocal
        : !isLocal;
    });
  }

  #passageOf({ keys, text, record, start, end }: Layout["leaves"][number]): Passage {
    return { source: this, keys, text, record, start, end, trusted: this.#isTrusted(keys), inexact: false };
  }

  #isTrusted(keys: string[]): boolean {
    const fields = this.#trustedFields;
    if (!fields.length) return false;
    const own = keys.at(-1) ?? "";
    if (fields.includes("*") || fields.includes(own) || fields.includes(keys.join("."))) return true;
    // A trusted field vouches for the values inside it, and not for their prose.
    return keys.some((key) => fields.includes(key)) && !PROSE_FIELD.test(own);
  }

  #blocks(): Passage[] {
    const passages: Passage[] = [];
    let block: number | undefined;
    for (const { line, start, end } of linesOf(this.node.event)) {
      const last = passages.at(-1);
      const inexact = line.origin === "ocr" || line.origin === "hidden";
      if (last && line.block !== undefined && line.block === block) {
        Object.assign(last, { end, text: `${last.text}\n${line.text}`, inexact: last.inexact || inexact });
      } else passages.push({ source: this, start, end, text: line.text, keys: [], record: 0, trusted: false, inexact });
      block = line.block;
    }
    return passages;
  }
}
