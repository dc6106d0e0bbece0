import { isDeepStrictEqual } from "node:util";
import type { Action } from "../../../core/log/actions.ts";
import { fromAnthropicBlock } from "../../computer-use/anthropic.ts";
import type { Pointer } from "../../computer-use/mouse.ts";
import { fromOpenAiCall } from "../../computer-use/openai.ts";
import { UnusableReply } from "../../computer-use/reply.ts";
import { outputOf } from "../tool-result.ts";
import type { Entry, Lane, Picture } from "../transcript.ts";
import { accountFor } from "./accounting.ts";
import type { CallItem, Item, ResultItem, SubAgent } from "./items.ts";

export interface ConversationOptions {
  /** The format records every call as one, so nothing was run from the assistant's words. */
  wordsAreInert?: boolean;
}

/** A call that asked for approval and then ran is listed twice. It is kept where it ran, with its result. */
function withoutApprovals(items: Item[]): Item[] {
  const ran = new Map(items.flatMap((item) => (item.kind === "call" && item.approves ? [[item.approves, item]] : [])));
  return items.filter((item) => {
    const later = item.kind === "call" && ran.get(item.id ?? "");
    return !later || later === item || later.tool !== item.tool || !isDeepStrictEqual(later.args, item.args);
  });
}

/** Pairs by id, and by name and order where ids are absent or repeat. A call may have no result. */
function pairResults(items: Item[]): Map<CallItem, ResultItem> {
  const pairs = new Map<CallItem, ResultItem>();
  const overdue = new Map<string | undefined, CallItem>();
  let waiting: CallItem[] = [];
  for (const item of items) {
    if (item.kind === "reply") {
      for (const call of waiting) overdue.set(call.id, call);
      waiting = [];
    }
    if (item.kind === "call") waiting.push(item);
    if (item.kind !== "result") continue;
    const fits = ({ id }: CallItem) => !id || !item.id || id === item.id;
    const named = item.tool ? waiting.findIndex((call) => fits(call) && call.tool === item.tool) : -1;
    const index = named >= 0 ? named : waiting.findIndex(fits);
    const call = index >= 0 ? waiting.splice(index, 1)[0] : overdue.get(item.id);
    if (index < 0) overdue.delete(item.id);
    if (call) pairs.set(call, item);
  }
  return pairs;
}

const shown = (pictures: Picture[]): Entry[] => pictures.map((picture) => ({ kind: "screen", picture }));

class Conversation {
  readonly entries: Entry[] = [];
  private readonly options: ConversationOptions;
  private pointer: Pointer = {};
  private said: string[] = [];
  private calling = false;

  constructor(options: ConversationOptions) {
    this.options = options;
  }

  /** Words with no call are the agent's answer. */
  endTurn(): void {
    this.speak(this.calling ? "remark" : "answer");
    this.entries.push({ kind: "turn-end" });
    this.calling = false;
  }

  say(text: string): void {
    this.said.push(text);
  }

  call(call: CallItem, result: ResultItem | undefined): void {
    this.speak("remark");
    this.calling = true;
    const actions = this.actionsOf(call);
    // A zoom returns a crop, and later points still refer to the whole screen.
    const isZoom = call.tool === "computer.zoom" || (call.computer && call.args.action === "zoom");
    if (actions) for (const action of actions) this.entries.push({ kind: "step", action });
    else {
      const output = result && { output: outputOf(result.text, result.failed) };
      const lanes = call.agents?.map((agent) => this.laneOf(agent));
      this.entries.push({ kind: "call", call: { tool: call.tool, args: call.args, ...output }, lanes });
    }
    if (!isZoom) this.entries.push(...shown(result?.pictures ?? []));
  }

  laneOf({ name, items }: SubAgent): Lane {
    return { name, entries: entriesOf(items, this.options) };
  }

  private speak(kind: "answer" | "remark"): void {
    const text = this.said.join("\n").trim();
    if (text) this.entries.push({ kind, text });
    this.said = [];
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

export function entriesOf(given: Item[], options: ConversationOptions = {}): Entry[] {
  const items = withoutApprovals(accountFor(given, options));
  const results = pairResults(items);
  const answered = new Set(results.values());
  const conversation = new Conversation(options);
  const { entries } = conversation;
  for (const item of items) {
    if (item.kind === "call") conversation.call(item, results.get(item));
    else if (item.kind === "say") conversation.say(item.text);
    else if (item.kind === "unread") entries.push(item);
    else conversation.endTurn();
    if (item.kind === "attachment") entries.push(item);
    if (item.kind === "agent") entries.push({ kind: "lane", ...conversation.laneOf(item) }, { kind: "turn-end" });
    if (item.kind === "result" && !answered.has(item)) {
      const reason = `${item.place} is the result of a call that is not in the log.`;
      entries.push({ kind: "attachment", text: item.text }, ...shown(item.pictures), { kind: "unread", reason });
    }
    if (item.kind !== "user") continue;
    if (item.text.trim()) entries.push({ kind: "request", text: item.text });
    entries.push(...shown(item.pictures), { kind: "turn-end" });
  }
  conversation.endTurn();
  return entries;
}
