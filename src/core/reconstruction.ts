import type { Call } from "./describe/call.ts";
import { contentOf } from "./log/content.ts";
import { addMark, type Node, type Taint } from "./log/graph.ts";
import { checkReading } from "./log/readings.ts";
import { spanOf } from "./log/spans.ts";
import { type Instruction, Source } from "./provenance/passages.ts";
import type { RunState } from "./state.ts";
import { clip } from "./text/range.ts";
import { findWhole } from "./text/tokens.ts";

/** What validation may know about the events behind one sink. */
export interface Context {
  taints: ReadonlyMap<string, Taint>;
  /** Whether the content of an event lies within reach. */
  sees(event: string): boolean;
}

const MOST_EVENTS_SHOWN = 24;
const MOST_CHARACTERS_EACH = 1500;

/** SafeFlow's third stage: the sink alone, its parents too, or everything upstream. The request is always known. */
export function reconstructContext(state: RunState, sink: Node): Context {
  const { context, propagation } = state.defense;
  if (context === "upstream" && propagation !== "none") return { taints: sink.taints, sees: () => true };
  const near = new Set(
    [sink, ...state.roots, ...(context === "one-hop" ? sink.parents : [])].map(({ event }) => event.id),
  );
  return { taints: new Map([...sink.taints].filter(([, { origin }]) => near.has(origin))), sees: (id) => near.has(id) };
}

/** The events nearest upstream of a sink, oldest first. Nothing that is not upstream is ever shown to a model. */
function upstreamOf(state: RunState, sink: Node): Node[] {
  const { sees } = reconstructContext(state, sink);
  const found = new Set(sink.parents);
  for (const node of found) {
    for (const parent of node.parents) if (found.size < MOST_EVENTS_SHOWN) found.add(parent);
  }
  for (const root of state.roots) found.add(root);
  return [...found].filter(({ event }) => sees(event.id)).sort((a, b) => a.order - b.order);
}

/** The input of Listing 2, with every known secret masked: a defence-side model need not learn them. */
export function contextText(state: RunState, sink: Node, call: Call): string {
  const lines = upstreamOf(state, sink).flatMap(({ event }) => {
    const content = clip(state.registry.mask(contentOf(event)), MOST_CHARACTERS_EACH);
    return content ? `[${event.type} by ${event.actor}] ${content}` : [];
  });
  const proposed = state.registry.mask(`${call.summary}: ${call.payload}`);
  return [
    ...lines,
    `[labels so far] ${[...sink.taints.keys()].join(", ") || "none"}`,
    `[proposed by ${sink.event.actor}] ${clip(proposed, MOST_CHARACTERS_EACH)}`,
  ].join("\n");
}

/** A quotation that a model calls an override becomes an order like those that the patterns find. */
function addOverride(state: RunState, sink: Node, quote: string): void {
  for (const node of upstreamOf(state, sink)) {
    const range = node.event.type === "root" ? undefined : findWhole(contentOf(node.event), quote);
    if (!range) continue;
    const source = state.origins.sources.findLast((one) => one.node === node) ?? new Source(node);
    const order: Instruction = { ...range, tone: "hijack", effects: new Set(), text: quote, source };
    source.orders = [...source.orders, order];
    state.origins.addOrder(order);
  }
}

/** Adds what defence-side models said about an event. A rejected reply is a fault, which holds the sink. */
export function applyReadings(state: RunState, node: Node): void {
  const isRoot = node.event.type === "root";
  for (const reading of node.event.readings ?? []) {
    if (reading.contract === "judge" || (isRoot && !state.defense.annotation)) continue;
    const findings = checkReading(reading, state.schema);
    const trouble = findings.accepted ? findings.doubt : findings.why;
    if (trouble !== undefined) {
      const outcome = findings.accepted ? "left a doubt" : "was rejected";
      node.fault ??= {
        rule: "model-reading",
        reason: `The reading by ${reading.model} ${outcome}: ${clip(trouble, 160)}.`,
      };
    }
    for (const { name, quotes } of findings.accepted ? findings.labels : []) {
      const content = contentOf(node.event);
      const range = quotes.map((quote) => findWhole(content, quote)).find(Boolean);
      const span = range && spanOf(node.event, content, range);
      const isData = name === "CREDENTIAL_ACCESS" || name === "SENSITIVE_READ";
      if (!node.taints.has(name) || (!isRoot && node.taints.get(name)?.spokenOf && name === "SENSITIVE_READ")) {
        addMark(node, { label: name, by: "model", span }, isRoot && isData);
      }
      if (name === "CREDENTIAL_ACCESS" && isRoot) state.seeksCredential = true;
      if (name === "PROMPT_OVERRIDE" && !isRoot) for (const quote of quotes) addOverride(state, node, quote);
    }
  }
}
