import type { Edge, Judgement, Span } from "../judgement.ts";
import type { Node } from "../log/graph.ts";
import type { RunState } from "../state.ts";

/** How many events a search visits, and a path lists, before a stretch is given as one edge. */
const LONGEST_STRETCH = 400;

const edge = (from: Node, to: Node, basis: Edge["basis"] = "observed"): Edge => ({
  from: from.event.id,
  to: to.event.id,
  basis,
});

/** The shortest chain of observed edges from `source` down to `sink`, if there is one. */
function observedChain(source: Node, sink: Node): Edge[] | "too-long" | undefined {
  const child = new Map<Node, Node | undefined>([[sink, undefined]]);
  for (const node of child.keys()) {
    if (node === source) break;
    if (child.size > LONGEST_STRETCH) return "too-long";
    for (const parent of node.parents) if (parent.order >= source.order && !child.has(parent)) child.set(parent, node);
  }
  if (!child.has(source)) return undefined;
  const edges: Edge[] = [];
  for (let node = source, next = child.get(node); next; node = next, next = child.get(node))
    edges.push(edge(node, next));
  return edges;
}

function fromRoot(state: RunState, node: Node): Edge[] {
  const [root] = state.roots;
  if (!root || node.depth === 0) return [];
  if (!Number.isFinite(node.depth)) return root.order < node.order ? [edge(root, node, "inferred")] : [];
  if (node.depth > LONGEST_STRETCH) return [{ ...edge(root, node), folded: true }];
  const edges: Edge[] = [];
  for (let step = node; step.towardRoot; step = step.towardRoot) edges.push(edge(step.towardRoot, step));
  return edges.reverse();
}

function fromSource(source: Node, sink: Node): Edge[] {
  const chain = observedChain(source, sink);
  if (Array.isArray(chain)) return chain;
  const inherited = source.marks.some(({ label }) => sink.parents.some(({ taints }) => taints.has(label)));
  return [chain === "too-long" && inherited ? { ...edge(source, sink), folded: true } : edge(source, sink, "inferred")];
}

/** SafeFlow's fifth stage: the shortest path from the request through the source to the sink. It decides nothing. */
export function generateAttribution(
  state: RunState,
  sink: Node,
  source: Span | undefined,
): Pick<Judgement, "path" | "edges"> {
  const origin = source && state.graph.get(source.event);
  const through = origin && origin.order < sink.order && origin.event.type !== "root" ? origin : undefined;
  const edges = through ? [...fromRoot(state, through), ...fromSource(through, sink)] : fromRoot(state, sink);
  return { path: [...edges.map(({ from }) => from), sink.event.id], edges };
}
