import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../core/log/content.ts";
import { decoded, fieldsOf, stringOf } from "../fields.ts";
import { resultOf } from "../messages/calls.ts";
import { type CallItem, callOf, type Item, type ResultItem, unread } from "../messages/items.ts";
import { attribute, documentsOf, promptOf } from "./conventions.ts";
import type { Span } from "./span.ts";

interface Made {
  call: CallItem;
  /** The id that the model gave it. */
  id: string | undefined;
  ran?: boolean;
  answered?: boolean;
}

/**
 * One agent's conversation, put together from its spans. A call may be recorded three times: in the model's reply, as a
 * span of its own, and in each later prompt. It is kept once.
 */
export class AgentWork {
  readonly items: Item[] = [];
  private readonly calls = new Map<string, Made[]>();
  /** How often each text has been said. */
  private readonly said = new Map<string, number>();
  private readonly retrieved: string[] = [];
  private count = 0;

  /** `reply` is what the span records of the model's turn. */
  addModel(span: Span, reply: Item[]): void {
    this.addPrompt(promptOf(span));
    for (const item of reply) {
      if (item.kind === "call") this.addCall(item);
      else this.items.push(item.kind === "result" ? { ...item, id: this.byId(item.id)?.call.id } : item);
      if (item.kind === "say") this.note(this.said, item);
    }
  }

  addTool(span: Span): CallItem {
    const tool = stringOf(attribute(span, "tool")) ?? span.name.replace(/^execute_tool /, "");
    const given = decoded(attribute(span, "args"));
    const output = attribute(span, "result");
    // LangChain records the result as a whole message.
    const { data } = fieldsOf(decoded(output));
    const message = isRecord(data) && "tool_call_id" in data ? data : { content: output };
    const id = stringOf(attribute(span, "callId") ?? message.tool_call_id);
    const open = (this.calls.get(tool) ?? []).filter((each) => !each.ran && (!id || !each.id || each.id === id));
    const proposed = open.find(({ call }) => isDeepStrictEqual(call.args, given)) ?? open[0];
    if (!proposed) this.items.push({ kind: "reply" });
    const made = proposed ?? this.addCall(callOf(tool, isRecord(given) || !given ? given : { input: given }, id));
    if (!proposed && given === undefined) this.items.push(unread(span.place, "does not record its call's arguments"));
    // A harness can change a call, and what ran is what counts.
    if (isRecord(given)) made.call.args = { ...made.call.args, ...given };
    made.ran = true;
    if (output !== undefined || span.error) this.answer(made, resultOf({ ...message, error: span.error }, span.place));
    return made.call;
  }

  addRetrieval(span: Span): void {
    const documents = documentsOf(span).filter(Boolean);
    this.retrieved.push(...documents);
    this.items.push({ kind: "attachment", text: documents.join("\n\n") });
  }

  /** Takes from a prompt what no earlier span has shown. */
  private addPrompt(prompt: Item[]): void {
    const counts = new Map<string, number>();
    const met: Made[] = [];
    const unanswered: Made[] = [];
    for (const item of prompt) {
      if (item.kind === "call") {
        const same = (each: Made) =>
          item.id && each.id ? each.id === item.id : isDeepStrictEqual(each.call.args, item.args);
        const known = this.calls.get(item.tool)?.find((each) => same(each) && !met.includes(each));
        const made = known ?? this.addCall(item);
        met.push(made);
        unanswered.push(made);
      } else if (item.kind === "result") {
        const index = unanswered.findIndex(({ id }) => !id || !item.id || id === item.id);
        const made = index < 0 ? this.byId(item.id) : unanswered.splice(index, 1)[0];
        if (made) this.answer(made, item);
        else this.items.push(item);
      } else if (item.kind === "user" || item.kind === "say" || item.kind === "attachment") {
        if (this.note(counts, item) <= (this.said.get(item.kind + item.text) ?? 0)) continue;
        this.note(this.said, item);
        this.items.push(item.kind === "user" ? { ...item, text: this.withoutRetrieved(item.text) } : item);
      } else if (item.kind === "unread") this.items.push(item);
    }
  }

  /** A template may paste documents into the user's message. They do not become the user's words. */
  private withoutRetrieved(text: string): string {
    return this.retrieved.reduce((rest, document) => rest.replaceAll(document, ""), text);
  }

  private note(counts: Map<string, number>, { kind, text }: { kind: string; text: string }): number {
    const count = (counts.get(kind + text) ?? 0) + 1;
    counts.set(kind + text, count);
    return count;
  }

  private byId(id: string | undefined): Made | undefined {
    return id === undefined ? undefined : [...this.calls.values()].flat().findLast((made) => made.id === id);
  }

  private addCall(item: CallItem): Made {
    const made = { call: { ...item, id: String(++this.count) }, id: item.id };
    const others = this.calls.get(item.tool) ?? [];
    others.push(made);
    this.calls.set(item.tool, others);
    this.items.push(made.call);
    return made;
  }

  private answer(made: Made, result: ResultItem): void {
    if (!made.answered) this.items.push({ ...result, id: made.call.id });
    made.answered = true;
  }
}
