import type { GuiEvidence, ScreenLine } from "../../../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import type { Action } from "../../../core/log/actions.ts";
import type { Box } from "../../../core/log/geometry.ts";
import { joinedChord } from "../../computer-use/keyboard.ts";
import { UnusableReply } from "../../computer-use/reply.ts";
import { fieldsOf } from "../fields.ts";

/** An element as a log records it. */
export interface PageElement {
  /** In lower case. */
  tag: string;
  attributes: Record<string, string>;
  children: (PageElement | string)[];
  /** A field's current value. */
  value?: string;
  /** Checked or selected. */
  chosen?: boolean;
}

/** One document: a page's own, or a frame's. */
export interface PageDocument {
  url: string;
  root: PageElement;
}

/** The element that an action went to. `path` leads to it from the root, by the positions of children. */
export interface PageTarget extends PageDocument {
  path: number[];
  box?: Box;
}

/** Reads a recorded page as the gate reads a live one. */
export interface Web {
  linesOf(document: PageDocument): ScreenLine[];
  describe(target: PageTarget): Omit<GuiEvidence, "screen" | "action">;
  readBody(
    bytes: Uint8Array,
    headers: Record<string, string>,
  ): Promise<Pick<RequestEvidence, "body" | "fields" | "error">>;
}

export function boxOf(given: unknown): PageTarget["box"] {
  const { x, y, width, height } = fieldsOf(given);
  return x === undefined ? undefined : [Number(x), Number(y), Number(width), Number(height)];
}

/** A chord as a step, unless Sluice knows no such key. */
export function pressing(keys: string): Action[] | undefined {
  try {
    return [joinedChord(keys)];
  } catch (error) {
    if (error instanceof UnusableReply) return undefined;
    throw error;
  }
}
