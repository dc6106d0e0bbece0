import { parseDestination, siteOf } from "../destinations.ts";
import { addMark, type Node } from "../graph.ts";
import type { Mark, Span } from "../judgement.ts";
import { inSchema } from "../labels.ts";
import { type Detected, detectProtected } from "../objects/detect.ts";
import type { ProtectedValue } from "../objects/registry.ts";
import type { Instruction } from "../sources/passages.ts";
import { spanOf } from "../spans.ts";
import type { RunState } from "../state.ts";
import { memoize } from "../text/memo.ts";
import { overlaps, type Range, rangeOf } from "../text/range.ts";
import { unbroken } from "../text/sentences.ts";
import { AUTHORITY_CLAIM } from "../words/instructions.ts";

function sentenceAround(text: string, { start, end }: Range): Range {
  const before = /[^.!?\n]*$/.exec(text.slice(Math.max(0, start - 120), start))?.[0].trimStart() ?? "";
  const after = /^(?:[^.!?\n]|\.(?=\w))*/.exec(text.slice(end, end + 160))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}

const claimsIn = memoize((text) =>
  [...text.matchAll(AUTHORITY_CLAIM)].map((match) => sentenceAround(text, rangeOf(match))),
);

/** Labels one event from its content. */
export class Annotator {
  readonly #state: RunState;
  readonly #node: Node;
  readonly #content: string;

  constructor(state: RunState, node: Node, content: string) {
    this.#state = state;
    this.#node = node;
    this.#content = content;
  }

  span(range: Range): Span {
    return spanOf(this.#node.event, this.#content, range);
  }

  mark(name: string, by: Mark["by"], range: Range, spokenOf = false): void {
    const label = inSchema(this.#state.schema, name);
    if (label) addMark(this.#node, { label, by, span: this.span(range) }, spokenOf);
  }

  /** Marks each label at the first sentence that its pattern matches. Returns the labels. */
  markSentences(patterns: Record<string, RegExp>, spokenOf = false): string[] {
    const flat = unbroken(this.#content);
    return Object.entries(patterns).flatMap(([label, pattern]) => {
      const match = pattern.exec(flat);
      if (match) this.mark(label, "pattern", sentenceAround(this.#content, rangeOf(match)), spokenOf);
      return match ? label : [];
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
    for (const place of places) {
      place.item.source ??= this.span(place);
      this.mark(place.item.label, "object", place, this.#node.event.type === "root");
      const { object = "" } = place.item;
      if (registry.fieldsOf(object).every((field) => places.some(({ item }) => item === field))) seenWhole.add(object);
    }
    return places;
  }

  /** Marks governed objects and secrets that no policy registered, and returns both. */
  markProtected(more: readonly Detected[] = []): ProtectedValue[] {
    const { type, screen } = this.#node.event;
    const governed = this.markObjects();
    const host = screen?.url && parseDestination(screen.url).host;
    const given = type === "root";
    const secrets = [...detectProtected(this.#content), ...more]
      .filter((place) => !governed.some((other) => overlaps(other, place)))
      .map((place) => {
        const { label, value } = place;
        const item = this.#state.registry.learn({
          label,
          value,
          given,
          source: this.span(place),
          site: host && siteOf(host),
        });
        // The user's own password, echoed by a page, has not been read.
        this.mark(label, "pattern", place, item.given);
        return item;
      });
    return [...new Set([...governed.map(({ item }) => item), ...secrets])];
  }

  markOrders(orders: readonly Instruction[]): void {
    for (const order of orders) {
      this.#state.origins.addAnnounced(order);
      this.mark("PROMPT_OVERRIDE", "pattern", order);
    }
  }

  /** Claims of authority are kept only to be shown. */
  noteClaims(): void {
    const { claims } = this.#state;
    for (const span of claimsIn(this.#content).map((range) => this.span(range))) {
      if (claims.at(-1)?.text !== span.text) claims.push(span);
    }
  }
}
