import type { Protocol } from "devtools-protocol";
import type { Box, Point } from "../../../core/log/geometry.ts";
import type { Session } from "../browser/connection.ts";

export const STYLES = [
  "display",
  "visibility",
  "opacity",
  "color",
  "background-color",
  "background-image",
  "font-size",
  "overflow-x",
  "overflow-y",
  "position",
  "clip",
  "clip-path",
  "cursor",
  "border-left-width",
  "border-top-width",
  "padding-left",
  "padding-top",
] as const;
export type StyleName = (typeof STYLES)[number];

export interface DomDocument {
  session: Session;
  frameId: string;
  url: string;
  baseUrl: string;
  title: string;
  scroll: Point;
  nodes: DomNode[];
  /** The first node that bears each id. */
  ids: Map<string, DomNode>;
}

/** A node of the flat tree, in which shadow roots, closed ones too, stand in their hosts' place. */
export interface DomNode {
  id: number;
  /** In lower case: `button`, `#text`, `::before`. */
  tag: string;
  attributes: Map<string, string>;
  /** A text's or comment's content, or a field's current value. */
  value: string;
  /** Checked or selected. */
  chosen: boolean;
  listensForClicks: boolean;
  /** On a recorded page, which has no layout to tell whether a node shows. */
  presumedShown?: boolean;
  document: DomDocument;
  parent?: DomNode;
  children: DomNode[];
  /** The document that a frame element shows. */
  content?: DomNode;
  /** In the tab's viewport. Absent for a node that is not laid out. */
  box?: Box;
  style?: (name: StyleName) => string;
  /** The node's text as it is laid out, one run a line. */
  runs: { text: string; box: Box }[];
}

type Snapshot = Protocol.DOMSnapshot.CaptureSnapshotResponse;

/** The tree of one of a snapshot's documents, whose top left corner lies at `corner`, and of the frames in it. */
export function treeOf(snapshot: Snapshot, session: Session, corner: Point, index = 0): DomNode | undefined {
  const source = snapshot.documents[index];
  if (!source) return undefined;
  const string = (at: number | undefined) => snapshot.strings[at ?? -1] ?? "";
  const document: DomDocument = {
    session,
    frameId: string(source.frameId),
    url: string(source.documentURL),
    baseUrl: string(source.baseURL),
    title: string(source.title),
    scroll: { x: source.scrollOffsetX ?? 0, y: source.scrollOffsetY ?? 0 },
    nodes: [],
    ids: new Map(),
  };
  addNodes(document, source.nodes, string);
  addLayout(document, source, corner, string);
  for (const [at, content] of entriesOf(source.nodes.contentDocumentIndex)) {
    const frame = document.nodes[at];
    if (frame) frame.content = treeOf(snapshot, session, cornerOf(frame), content);
  }
  return document.nodes[0];
}

type Strings = (at: number | undefined) => string;

const entriesOf = (rare?: Protocol.DOMSnapshot.RareIntegerData): Map<number, number> =>
  new Map(rare?.index.map((at, position) => [at, rare.value[position] ?? -1]));

function addNodes(document: DomDocument, nodes: Protocol.DOMSnapshot.NodeTreeSnapshot, string: Strings): void {
  const values = new Map([...entriesOf(nodes.inputValue), ...entriesOf(nodes.textValue)]);
  const chosen = new Set([nodes.inputChecked, nodes.optionSelected].flatMap((rare) => rare?.index ?? []));
  const clickable = new Set(nodes.isClickable?.index);
  for (const [at, id] of (nodes.backendNodeId ?? []).entries()) {
    const pairs = nodes.attributes?.[at] ?? [];
    const attributes = new Map<string, string>();
    for (let next = 0; next < pairs.length; next += 2) attributes.set(string(pairs[next]), string(pairs[next + 1]));
    const node: DomNode = {
      id,
      tag: string(nodes.nodeName?.[at]).toLowerCase(),
      attributes,
      value: string(values.get(at) ?? nodes.nodeValue?.[at]),
      chosen: chosen.has(at),
      listensForClicks: clickable.has(at),
      document,
      parent: document.nodes[nodes.parentIndex?.[at] ?? -1],
      children: [],
      runs: [],
    };
    node.parent?.children.push(node);
    document.nodes.push(node);
    const name = attributes.get("id");
    if (name && !document.ids.has(name)) document.ids.set(name, node);
  }
}

function addLayout(
  document: DomDocument,
  source: Protocol.DOMSnapshot.DocumentSnapshot,
  corner: Point,
  string: Strings,
) {
  const { layout, textBoxes } = source;
  const place = ([x = 0, y = 0, width = 0, height = 0]: number[] = [], scroll = document.scroll): Box => [
    Math.round(x - scroll.x + corner.x),
    Math.round(y - scroll.y + corner.y),
    Math.round(width),
    Math.round(height),
  ];
  for (const [at, nodeIndex] of layout.nodeIndex.entries()) {
    const node = document.nodes[nodeIndex];
    if (!node) continue;
    // The document's own box is its viewport, which does not scroll.
    node.box ??= place(layout.bounds[at], node.parent ? document.scroll : { x: 0, y: 0 });
    node.style ??= (name) => string(layout.styles[at]?.[STYLES.indexOf(name)]);
  }
  for (const [run, at] of textBoxes.layoutIndex.entries()) {
    const start = textBoxes.start[run] ?? 0;
    const text = string(layout.text[at]).slice(start, start + (textBoxes.length[run] ?? 0));
    document.nodes[layout.nodeIndex[at] ?? -1]?.runs.push({ text, box: place(textBoxes.bounds[run]) });
  }
}

/** Where a frame element's content begins. */
export function cornerOf({ box: [x, y] = [0, 0, 0, 0], style }: DomNode): Point {
  const length = (name: StyleName) => Number.parseFloat(style?.(name) ?? "") || 0;
  return {
    x: x + length("border-left-width") + length("padding-left"),
    y: y + length("border-top-width") + length("padding-top"),
  };
}

/** The node and its ancestors within its document, nearest first. */
export function lineageOf(node: DomNode): DomNode[] {
  const lineage: DomNode[] = [];
  for (let next: DomNode | undefined = node; next; next = next.parent) lineage.push(next);
  return lineage;
}

/** The node and all below it, frames included, in order. A page can nest deeper than the call stack. */
export function descendantsOf(root: DomNode, enters: (node: DomNode) => boolean = () => true): DomNode[] {
  const found: DomNode[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    found.push(node);
    if (!enters(node)) continue;
    for (const child of node.content ? [node.content] : node.children.toReversed()) stack.push(child);
  }
  return found;
}

export const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
