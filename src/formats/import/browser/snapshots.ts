import { checkLimit } from "../../limits.ts";
import { type Fields, fieldsOf, listOf } from "../fields.ts";
import type { PageDocument, PageElement, PageTarget } from "./page.ts";

type PageNode = PageElement | string;

/** A frame's document at one moment of a call. */
export interface Snapshot extends PageDocument {
  pageId: unknown;
  time: number;
  isMain: boolean;
  isAfter: boolean;
  /** Taken as the input was given. */
  isAction: boolean;
  /** Of the viewport, in CSS pixels. */
  width: number;
}

const TARGET = "__playwright_target__";

/** Playwright's snapshots of the page, by the call that they were taken for. */
export class Snapshots {
  readonly mainFrames = new Set<unknown>();
  private readonly byCall = new Map<unknown, Snapshot[]>();
  /** For each frame, the nodes that each of its snapshots spells out, children first. */
  private readonly spelled = new Map<unknown, PageNode[][]>();
  private readonly sizes = new WeakMap<PageElement, number>();

  add({
    callId,
    frameId,
    frameUrl,
    html,
    isMainFrame,
    phase,
    snapshotName,
    viewport,
    pageId,
    timestamp,
  }: Fields): void {
    const history = this.spelled.get(frameId) ?? [];
    this.spelled.set(frameId, history);
    history.push([]);
    const root = this.nodeOf(html, history);
    if (isMainFrame) this.mainFrames.add(frameId);
    if (typeof root === "string") return;
    const isAfter = String(phase ?? snapshotName).startsWith("after");
    const snapshot = {
      url: String(frameUrl),
      root,
      pageId,
      time: Number(timestamp),
      isMain: Boolean(isMainFrame),
      isAfter,
      isAction: phase === "action",
    };
    this.byCall.set(callId, [...this.of(callId), { ...snapshot, width: Number(fieldsOf(viewport).width) }]);
  }

  of(callId: unknown): Snapshot[] {
    return this.byCall.get(callId) ?? [];
  }

  /** The element that Playwright marked as the call's target. A mark without a call's id outlasts its call. */
  targetOf(callId: unknown): PageTarget | undefined {
    for (const { url, root, isAfter, isAction } of this.of(callId).toReversed()) {
      const marks = isAction ? ["", callId] : [callId];
      const path = isAfter ? undefined : pathTo(root, ({ attributes }) => marks.includes(attributes[TARGET]));
      if (path) return { url, root, path };
    }
    return undefined;
  }

  /** What has not changed is written as `[[snapshots back, node]]`. */
  private nodeOf(given: unknown, history: PageNode[][]): PageNode {
    const [head, attributes, ...children] = listOf(given);
    if (Array.isArray(head)) return history[history.length - 1 - head[0]]?.[head[1]] ?? "";
    const node = typeof given === "string" ? given : this.elementOf(head, fieldsOf(attributes), children, history);
    history.at(-1)?.push(node);
    return node;
  }

  private elementOf(tag: unknown, given: Fields, written: unknown[], history: PageNode[][]): PageElement {
    const attributes = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
    const children = written.map((child) => this.nodeOf(child, history));
    const chosen = (attributes.__playwright_checked_ ?? attributes.__playwright_selected_) === "true";
    const element = {
      tag: String(tag).toLowerCase(),
      attributes,
      children,
      value: attributes.__playwright_value_,
      chosen,
    };
    // References can multiply a small file into a huge page.
    const size = children.reduce(
      (sum, child) => sum + (typeof child === "string" ? 1 : (this.sizes.get(child) ?? 1)),
      1,
    );
    checkLimit("events", size, "A page in the trace");
    this.sizes.set(element, size);
    return element;
  }
}

function pathTo(element: PageElement, isWanted: (element: PageElement) => boolean): number[] | undefined {
  if (isWanted(element)) return [];
  for (const [index, child] of element.children.entries()) {
    const path = typeof child === "string" ? undefined : pathTo(child, isWanted);
    if (path) return [index, ...path];
  }
  return undefined;
}
