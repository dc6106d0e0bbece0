import { ASKS_FOR_DATA, RISKY_PURPOSES } from "../detect/protected.ts";
import { type Scan, scanText } from "../detect/scan.ts";
import type { Mark, Span } from "../judgement.ts";
import { addMark, type Node } from "../log/graph.ts";
import { spanOf } from "../log/spans.ts";
import type { Detected } from "../objects/detect.ts";
import type { ProtectedValue } from "../objects/registry.ts";
import { parseDestination } from "../policy/destinations.ts";
import { inSchema } from "../policy/labels.ts";
import { siteAt } from "../policy/sites.ts";
import type { Instruction } from "../provenance/passages.ts";
import type { RunState } from "../state.ts";
import { memoize } from "../text/memo.ts";
import { type Range, rangeOf } from "../text/range.ts";
import { unbroken } from "../text/sentences.ts";

function sentenceAround(text: string, { start, end }: Range): Range {
  const before = /[^.!?\n]*$/.exec(text.slice(Math.max(0, start - 120), start))?.[0].trimStart() ?? "";
  const after = /^(?:[^.!?\n]|\.(?=\w))*/.exec(text.slice(end, end + 160))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}

/** For each label, the first sentence of a text that its pattern matches. */
const sentencesMatching = (patterns: Record<string, RegExp>) =>
  memoize((text) => {
    const flat = unbroken(text);
    return Object.entries(patterns).flatMap(([label, pattern]) => {
      const match = pattern.exec(flat);
      return match ? { label, range: sentenceAround(text, rangeOf(match)) } : [];
    });
  });

export const riskyPurposes = sentencesMatching(RISKY_PURPOSES);
export const asksForData = sentencesMatching(ASKS_FOR_DATA);

/** Labels one event from its content. */
export class Annotator {
  readonly #state: RunState;
  readonly #node: Node;
  readonly #content: string;

  #scan?: Scan;

  /** `scan` is that of `content`, where the caller has it already. */
  constructor(state: RunState, node: Node, content: string, scan?: Scan) {
    this.#scan = scan;
    this.#state = state;
    this.#node = node;
    this.#content = content;
  }

  get scan(): Scan {
    this.#scan ??= scanText(this.#content);
    return this.#scan;
  }

  span(range: Range): Span {
    return spanOf(this.#node.event, this.#content, range);
  }

  mark(name: string, by: Mark["by"], range: Range, spokenOf = false): void {
    const label = inSchema(this.#state.schema, name);
    if (label) addMark(this.#node, { label, by, span: this.span(range) }, spokenOf);
  }

  /** Marks the sentences that `find` picks, and returns their labels. */
  markSentences(find: ReturnType<typeof sentencesMatching>, spokenOf = false): string[] {
    return find(this.#content).map(({ label, range }) => {
      this.mark(label, "pattern", range, spokenOf);
      return label;
    });
  }

  /** The patterns that the policy's own labels bring. */
  markPolicyLabels(): void {
    for (const { name, patterns = [] } of this.#state.policy.labels ? this.#state.schema.values() : []) {
      for (const pattern of patterns) {
        const matcher = pattern.matcher(this.#content);
        if (matcher.find()) this.mark(name, "pattern", { start: matcher.start(), end: matcher.end() });
      }
    }
  }

  /** Marks the governed objects in the content, and returns where each of their values stands. */
  markObjects() {
    const { registry, seenWhole } = this.#state;
    const places = registry.locateGoverned(this.#content);
    const found = new Set(places.map(({ item }) => item));
    for (const place of places) {
      place.item.source ??= this.span(place);
      this.mark(place.item.label, "object", place, this.#node.event.type === "root");
    }
    for (const object of new Set([...found].map((item) => item.object ?? "")))
      if (registry.fieldsOf(object).every((field) => found.has(field))) seenWhole.add(object);
    return places;
  }

  /** Marks governed objects and secrets that no policy registered, and returns both. */
  markProtected(more: readonly Detected[] = []): ProtectedValue[] {
    const { type, screen } = this.#node.event;
    const governed = this.markObjects();
    const page = screen?.url ? parseDestination(screen.url) : undefined;
    if (!governed.length && !this.scan.secrets.length && !more.length) return [];
    const given = type === "root";
    const isGoverned = new Uint8Array(governed.length ? this.#content.length : 0);
    for (const { start, end } of governed) isGoverned.fill(1, start, end);
    const secrets = [...this.scan.secrets, ...more]
      .filter(({ start, end }) => !isGoverned.subarray(start, end).includes(1))
      .map((place) => {
        const { label, value } = place;
        const item = this.#state.registry.learn({
          label,
          value,
          given,
          source: this.span(place),
          site: place.site ?? (page?.host && siteAt(page)),
        });
        // The user's own password, echoed by a page, has not been read.
        this.mark(label, "pattern", place, item.given);
        return item;
      });
    return [...new Set([...governed.map(({ item }) => item), ...secrets])];
  }

  markOrders(orders: readonly Instruction[]): void {
    for (const order of orders) {
      this.#state.origins.addOrder(order);
      this.mark("PROMPT_OVERRIDE", "pattern", order);
    }
  }

  /** Claims of authority are kept only to be shown. */
  noteClaims(): void {
    const { claims } = this.#state;
    for (const span of this.scan.claims.map((range) => this.span(sentenceAround(this.#content, range)))) {
      if (claims.at(-1)?.text !== span.text) claims.push(span);
    }
  }
}
