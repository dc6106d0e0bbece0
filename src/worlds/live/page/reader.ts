import type { Point } from "../../../core/log/geometry.ts";
import type { Connection, Session } from "../browser/connection.ts";
import { cornerOf, type DomDocument, type DomNode, descendantsOf, STYLES, treeOf } from "./dom.ts";
import { survey } from "./visibility.ts";

const FRAME_TAGS = new Set(["iframe", "frame", "object", "embed", "fencedframe"]);

/**
 * Reads one tab through the browser's own snapshots and hit tests. The few scripts that it needs run in an isolated
 * world, so nothing that the page redefines changes an answer.
 */
export class PageReader {
  readonly session: Session;
  readonly #targetId: string;
  readonly #connection: Connection;
  /** The node that holds Sluice's own notice, which is no part of the page. */
  noticeNode: number | undefined;
  readonly #frameSessions = new Map<string, Session>();

  static async attach(connection: Connection, targetId: string): Promise<PageReader> {
    return new PageReader(connection, targetId, await connection.attach(targetId));
  }

  private constructor(connection: Connection, targetId: string, session: Session) {
    this.#connection = connection;
    this.#targetId = targetId;
    this.session = session;
  }

  async screenshot(): Promise<Buffer> {
    const { data } = await this.session.send("Page.captureScreenshot", { format: "png" });
    return Buffer.from(data, "base64");
  }

  /** The document, with those of all its frames. */
  async capture(): Promise<DomNode> {
    const root = await this.#captureProcess(this.session, { x: 0, y: 0 });
    const notice = root.document.nodes.find(({ id }) => id === this.noticeNode);
    if (notice) notice.children = [];
    survey(descendantsOf(root));
    return root;
  }

  async #captureProcess(session: Session, corner: Point): Promise<DomNode> {
    const snapshot = await session.send("DOMSnapshot.captureSnapshot", { computedStyles: [...STYLES] });
    const root = treeOf(snapshot, session, corner);
    if (!root) throw new Error("The page has no document.");
    const remoteFrames = descendantsOf(root).filter((node) => isFrame(node) && node.box && !node.content);
    await Promise.all(remoteFrames.map((frame) => this.#captureFrame(frame)));
    return root;
  }

  /** The element that a click at this point of the viewport would reach. */
  async elementAt(root: DomNode, point: Point): Promise<DomNode> {
    const { session, scroll } = root.document;
    const location = { x: Math.round(point.x + scroll.x), y: Math.round(point.y + scroll.y) };
    const { backendNodeId } = await session.send("DOM.getNodeForLocation", location);
    const node = nodeById(root, backendNodeId);
    if (node.content && node.content.document.session !== session) {
      return this.elementAt(node.content, await pointInFrame(node, node.content, point));
    }
    if (node.tag === "iframe" && !node.content) throw new Error("The frame under the pointer could not be read.");
    return node;
  }

  /** The element that a key press would reach. */
  async focusedElement(root: DomNode, scopeId = root.id): Promise<DomNode> {
    const { session } = root.document;
    const getter = "function () { return Reflect.get(Object.getPrototypeOf(this), 'activeElement', this); }";
    const { objectId } = await this.callOn({ id: scopeId, document: root.document }, getter);
    if (!objectId) return root;
    const { node: found } = await session.send("DOM.describeNode", { objectId });
    const shadow = found.shadowRoots?.find(({ shadowRootType }) => shadowRootType !== "user-agent");
    const inner = shadow ? await this.focusedElement(root, shadow.backendNodeId) : root;
    if (inner !== root) return inner;
    const node = nodeById(root, found.backendNodeId);
    return node.content ? this.focusedElement(node.content) : node;
  }

  /** Calls a function, given as source, with the node as `this`. */
  async callOn({ id, document }: { id: number; document: DomDocument }, functionDeclaration: string, value?: unknown) {
    const { session, frameId } = document;
    const executionContextId = await isolatedWorld(session, frameId);
    const { object } = await session.send("DOM.resolveNode", { backendNodeId: id, executionContextId });
    const call = { objectId: object.objectId, functionDeclaration, arguments: [{ value }] };
    return (await session.send("Runtime.callFunctionOn", call)).result;
  }

  async evaluate(expression: string): Promise<unknown> {
    const contextId = await isolatedWorld(this.session, this.#targetId);
    const { result } = await this.session.send("Runtime.evaluate", { expression, contextId, awaitPromise: true });
    return result.value;
  }

  /** A frame from another site runs in a process of its own, and is missing from its parent's snapshot. */
  async #captureFrame(frame: DomNode): Promise<void> {
    const { node } = await frame.document.session.send("DOM.describeNode", { backendNodeId: frame.id });
    if (!node.frameId) return;
    try {
      const session = this.#frameSessions.get(node.frameId) ?? (await this.#connection.attach(node.frameId));
      this.#frameSessions.set(node.frameId, session);
      frame.content = await this.#captureProcess(session, cornerOf(frame));
    } catch {
      // The frame is between two documents. It shows nothing yet, and a click on it is held.
      this.#frameSessions.delete(node.frameId);
    }
  }
}

const isFrame = (node: DomNode): boolean => FRAME_TAGS.has(node.tag);

export async function isolatedWorld(session: Session, frameId: string): Promise<number> {
  const world = await session.send("Page.createIsolatedWorld", { frameId, worldName: "sluice" });
  return world.executionContextId;
}

/** Ids are unique only within one process, and so within one session. */
function nodeById(root: DomNode, id: number): DomNode {
  const node = descendantsOf(root).find((each) => each.id === id && each.document.session === root.document.session);
  if (!node) throw new Error("The page changed while its target was being read.");
  return node;
}

/** A point of the parent's viewport in the frame's own, however the frame is scaled, turned or mirrored. */
async function pointInFrame(frame: DomNode, content: DomNode, point: Point): Promise<Point> {
  const { model } = await frame.document.session.send("DOM.getBoxModel", { backendNodeId: frame.id });
  const [left = 0, top = 0, rightX = 0, rightY = 0, , , bottomX = 0, bottomY = 0] = model.content;
  const from = (x: number, y: number): Point => ({ x: x - left, y: y - top });
  const cross = (a: Point, b: Point) => a.x * b.y - a.y * b.x;
  const [across, down, offset] = [from(rightX, rightY), from(bottomX, bottomY), from(point.x, point.y)];
  const [, , width = 0, height = 0] = content.box ?? [];
  const area = cross(across, down);
  return { x: (cross(offset, down) / area) * width, y: (cross(across, offset) / area) * height };
}
