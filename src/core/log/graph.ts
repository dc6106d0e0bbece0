import type { Defense } from "../defenses.ts";
import { InputError } from "../errors.ts";
import type { Mark } from "../judgement.ts";
import type { Schema } from "../policy/labels.ts";
import type { RuleName } from "../rules/registry.ts";
import type { SluiceEvent } from "./events.ts";

/** A label on a node, and where it came from. */
export interface Taint extends Mark {
  origin: string;
  /** The work only speaks of such data. None has been seen. */
  spokenOf?: boolean;
  /** All that bears the label upstream is a number, such as an account's, which cannot be told in other words. */
  isNumber?: boolean;
}

export type Taints = ReadonlyMap<string, Taint>;

export interface Node {
  event: SluiceEvent;
  parents: Node[];
  order: number;
  /** Edges to the nearest request, and the parent that leads there. Infinite if no observed path leads to one. */
  depth: number;
  towardRoot?: Node;
  marks: Mark[];
  taints: Taints;
  /** The nearest event upstream whose content an outsider could have written. */
  untrusted?: Node;
  /** Why some evidence on or upstream of this node cannot be relied on. */
  fault?: { rule: RuleName; reason: string };
}

/** The three labels that still cross edges under partial propagation. The paper does not say which it kept. */
const PARTIAL = new Set(["SENSITIVE_READ", "EXTERNAL_SEND", "CODE_EXEC"]);
const LONG_NUMBER = /^[A-Z]{0,4}\d[\dA-Z -]{7,40}$/;
const NO_TAINTS: Taints = new Map();

/** Data that was seen outranks data that was spoken of, and the first sighting is kept. */
function merge(into: Taints, taints: Iterable<Taint>): Taints {
  let merged: Map<string, Taint> | undefined;
  for (const taint of taints) {
    const known = (merged ?? into).get(taint.label);
    if (known && !((known.spokenOf || (known.isNumber && !taint.isNumber)) && !taint.spokenOf)) continue;
    merged ??= new Map(into);
    merged.set(taint.label, taint);
  }
  return merged ?? into;
}

/** SafeFlow's tainted collaboration graph. Nodes share their taints until one adds to them, so it grows linearly. */
export class Graph {
  readonly #nodes = new Map<string, Node>();
  readonly #schema: Schema;
  readonly #propagation: Defense["propagation"];

  constructor(schema: Schema, propagation: Defense["propagation"]) {
    this.#schema = schema;
    this.#propagation = propagation;
  }

  get(id: string): Node | undefined {
    return this.#nodes.get(id);
  }

  nodes(): Node[] {
    return [...this.#nodes.values()];
  }

  /** The node that an event would become, bearing what it inherits. The graph is not changed. */
  propagateTaints(event: SluiceEvent): Node {
    const parents = (event.parents ?? []).map((id) => {
      const parent = this.#nodes.get(id);
      if (parent) return parent;
      throw new InputError(`Event ${event.id} names the parent ${id}, which is not among the events before it.`);
    });
    const depth = event.type === "root" ? 0 : Number.POSITIVE_INFINITY;
    const node: Node = {
      event,
      parents,
      order: this.#nodes.size,
      depth,
      marks: [],
      taints: NO_TAINTS,
      towardRoot: undefined,
      untrusted: undefined,
      fault: undefined,
    };
    for (const parent of parents) {
      const crossing = [...parent.taints.values()].filter((taint) => this.#crosses(taint, parent));
      const whole = node.taints === NO_TAINTS && crossing.length === parent.taints.size;
      node.taints = whole ? parent.taints : merge(node.taints, crossing);
      node.fault ??= parent.fault;
      if (this.#propagation !== "none") node.untrusted ??= parent.untrusted;
      if (parent.depth + 1 >= node.depth) continue;
      node.depth = parent.depth + 1;
      node.towardRoot = parent;
    }
    return node;
  }

  add(node: Node): void {
    const { id } = node.event;
    if (this.#nodes.has(id)) throw new InputError(`The event id ${id} is used twice. Give each event its own.`);
    this.#nodes.set(id, node);
  }

  #crosses({ label, origin }: Taint, parent: Node): boolean {
    if (this.#propagation === "none" || (this.#propagation === "partial" && !PARTIAL.has(label))) return false;
    const reach = this.#schema.get(label)?.propagation;
    return reach === "downstream" || (reach === "one-hop" && origin === parent.event.id);
  }
}

/** Labels a node. Nothing ever takes a label away. */
export function addMark(node: Node, mark: Mark, spokenOf = false): void {
  node.marks.push(mark);
  const inherited = node.taints.get(mark.label);
  const isNumber = mark.by === "pattern" && LONG_NUMBER.test(mark.span?.text ?? "") && (inherited?.isNumber ?? true);
  const taint = { label: mark.label, by: mark.by, span: mark.span, origin: node.event.id, spokenOf, isNumber };
  // A label that arises again here starts its reach afresh, which matters to one that travels a single hop.
  const renewed = inherited?.span && inherited.by !== "model" && inherited.origin !== taint.origin && !spokenOf;
  node.taints = renewed ? new Map(node.taints).set(mark.label, taint) : merge(node.taints, [taint]);
}
