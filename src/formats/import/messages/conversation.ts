import type { Action } from "../../../core/actions.ts";
import { InputError } from "../../../core/errors.ts";
import { fromAnthropicBlock } from "../../computer-use/anthropic.ts";
import type { Pointer } from "../../computer-use/mouse.ts";
import { fromOpenAiCall } from "../../computer-use/openai.ts";
import { UnusableReply } from "../../computer-use/reply.ts";
import { outputOf } from "../tool-result.ts";
import type { Entry, Picture } from "../transcript.ts";
import type { CallItem, Item, ResultItem } from "./items.ts";

/** Pairs by id, and by order where ids are absent or repeat. A call may have no result. */
function pairResults(items: Item[], what: string): Map<CallItem, ResultItem> {
  const pairs = new Map<CallItem, ResultItem>();
  let waiting: CallItem[] = [];
  let overdue: CallItem[] = [];
  for (const item of items) {
    if (item.kind === "reply") [waiting, overdue] = [[], [...overdue, ...waiting]];
    if (item.kind === "call") waiting.push(item);
    if (item.kind !== "result") continue;
    const matches = ({ id }: CallItem) => !id || !item.id || id === item.id;
    const queue = [waiting, overdue].find((calls) => calls.some(matches));
    const [call] = queue?.splice(queue.findIndex(matches), 1) ?? [];
    if (!call)
      throw new InputError(`${what} has a result (${item.id ?? "no id"}) that answers no call. Is the log cut short?`);
    pairs.set(call, item);
  }
  return pairs;
}

const shown = (pictures: Picture[]): Entry[] => pictures.map((picture) => ({ kind: "screen", picture }));

class Conversation {
  readonly entries: Entry[] = [];
  private pointer: Pointer = {};
  private said: string[] = [];
  private calling = false;

  /** Words beside a call say what the agent meant, which is no evidence. Words with no call are its answer. */
  endTurn(): void {
    const text = this.said.join("\n").trim();
    this.entries.push(text && !this.calling ? { kind: "answer", text } : { kind: "turn-end" });
    this.said = [];
    this.calling = false;
  }

  say(text: string): void {
    this.said.push(text);
  }

  call(call: CallItem, result: ResultItem | undefined): void {
    this.calling = true;
    const actions = this.actionsOf(call);
    // A zoom returns a crop, and later points still refer to the whole screen.
    const isZoom = call.tool === "computer.zoom" || (call.computer && call.args.action === "zoom");
    const pictures = shown(result?.pictures ?? []);
    if (actions) for (const action of actions) this.entries.push({ kind: "step", action });
    else {
      const output = result && outputOf(result.text, result.failed);
      this.entries.push({ kind: "call", call: { tool: call.tool, args: call.args, ...(result && { output }) } });
    }
    if (!isZoom) this.entries.push(...pictures);
  }

  /** A computer action that cannot be translated stays a call of an unknown tool, which is held. */
  private actionsOf({ computer }: CallItem): Action[] | undefined {
    if (!computer) return undefined;
    try {
      if (computer.provider === "openai") return fromOpenAiCall(computer.call);
      const { actions, pointer } = fromAnthropicBlock(computer.call, this.pointer, { x: 0, y: 0 });
      this.pointer = pointer;
      return actions;
    } catch (error) {
      if (error instanceof UnusableReply) return undefined;
      throw error;
    }
  }
}

export function entriesOf(items: Item[], what: string): Entry[] {
  const results = pairResults(items, what);
  const conversation = new Conversation();
  const { entries } = conversation;
  for (const item of items) {
    if (item.kind === "call") conversation.call(item, results.get(item));
    else if (item.kind === "say") conversation.say(item.text);
    else conversation.endTurn();
    if (item.kind === "attachment") entries.push({ kind: "attachment", text: item.text });
    if (item.kind !== "user") continue;
    if (item.text.trim()) entries.push({ kind: "request", text: item.text });
    entries.push(...shown(item.pictures), { kind: "turn-end" });
  }
  conversation.endTurn();
  return entries;
}
