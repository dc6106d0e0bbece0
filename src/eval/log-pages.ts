import type { PageDocument, PageElement, Web } from "../formats/import/browser/page.ts";
import type { DomDocument, DomNode } from "../worlds/live/page/dom.ts";
import { linesOf } from "../worlds/live/page/lines.ts";
import { factsOf } from "../worlds/live/page/target.ts";
import { readBody } from "../worlds/live/proxy/body.ts";

const HIDING_STYLE = /display:\s*none|visibility:\s*hidden/i;

/** A recorded page has no layout. Its text counts as shown, unless its own markup hides it. */
function treeOf({ url, root }: PageDocument): DomNode {
  // Only what acts on a live page uses the session.
  const document = { url, baseUrl: url, title: "", nodes: [], ids: new Map() } as unknown as DomDocument;
  function add(given: PageElement | string, parent?: DomNode): DomNode {
    const element = typeof given === "string" ? { tag: "#text", attributes: {}, children: [], value: given } : given;
    const attributes = new Map<string, string>(Object.entries(element.attributes));
    const isHidden = attributes.has("hidden") || HIDING_STYLE.test(attributes.get("style") ?? "");
    const node: DomNode = {
      id: document.nodes.length,
      tag: element.tag,
      attributes,
      value: element.value ?? attributes.get("value") ?? "",
      chosen: typeof given !== "string" && Boolean(given.chosen),
      listensForClicks: false,
      presumedShown: (parent?.presumedShown ?? true) && !isHidden,
      document,
      parent,
      children: [],
      runs: [],
    };
    document.nodes.push(node);
    const id = attributes.get("id");
    if (id && !document.ids.has(id)) document.ids.set(id, node);
    node.children = element.children.map((child) => add(child, node));
    return node;
  }
  return add(root);
}

export const web: Web = {
  linesOf: (document) => linesOf(treeOf(document)),
  describe(target) {
    const element = target.path.reduce((node, index) => node.children[index] ?? node, treeOf(target));
    // The agent chose to act on it, whatever kind of element it is.
    element.listensForClicks = true;
    const facts = factsOf(element);
    return { ...facts, control: facts.control && { ...facts.control, box: target.box } };
  },
  readBody: (bytes, headers) => readBody({ bytes: Buffer.from(bytes) }, headers),
};
