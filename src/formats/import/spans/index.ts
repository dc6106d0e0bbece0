import { stringOf } from "../fields.ts";
import { entriesOf } from "../messages/conversation.ts";
import { type CallItem, unread } from "../messages/items.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";
import { AgentWork } from "./agent-work.ts";
import { attribute, kindOf, replyOf } from "./conventions.ts";
import type { Span } from "./span.ts";

/** Sorts the spans of one trace among its agents. Work inside a call, or inside a second agent, is a sub-agent's. */
class Trace {
  readonly main = new AgentWork();
  private readonly byId: Map<string, Span>;
  private readonly kinds: Map<Span, ReturnType<typeof kindOf>>;
  private readonly works = new Map<Span | undefined, AgentWork>();
  private readonly calls = new Map<Span, CallItem>();

  constructor(spans: Span[]) {
    this.byId = new Map(spans.map((span) => [span.id, span]));
    this.kinds = new Map(spans.map((span) => [span, kindOf(span)]));
    const models = spans.filter((span) => this.kinds.get(span) === "model");
    const replies = new Map(models.map((span) => [span, replyOf(span)]));
    const recorded = models.filter((span) => replies.get(span));
    // A framework and its client may both record one request. The inner span is the one to read.
    const wrappers = new Set(recorded.flatMap((span) => this.wrappersOf(span)));
    for (const span of spans) {
      const kind = this.kinds.get(span);
      const reply = replies.get(span);
      if (kind === "tool") this.addTool(span);
      else if (kind === "retriever") this.workOf(span).addRetrieval(span);
      else if (kind !== "model" || wrappers.has(span)) continue;
      else if (reply) this.workOf(span).addModel(span, reply);
      else if (!span.error && !this.wrappersOf(span).some((each) => replies.get(each)))
        this.workOf(span).addModel(span, [unread(span.place, "does not record the model's reply")]);
    }
  }

  /** Nearest first. */
  private above(span: Span): Span[] {
    const above = new Set<Span>();
    for (let at = this.byId.get(span.parent ?? ""); at && !above.has(at); at = this.byId.get(at.parent ?? ""))
      above.add(at);
    return [...above];
  }

  private wrappersOf(span: Span): Span[] {
    const above = this.above(span).filter((each) => this.kinds.get(each));
    const end = above.findIndex((each) => this.kinds.get(each) !== "model");
    return end < 0 ? above : above.slice(0, end);
  }

  private addTool(span: Span): void {
    const outer = this.above(span).find((each) => this.kinds.get(each));
    const isRepeat = outer && this.calls.has(outer) && attribute(outer, "tool") === attribute(span, "tool");
    if (!isRepeat) this.calls.set(span, this.workOf(span).addTool(span));
  }

  private workOf(span: Span): AgentWork {
    const owner = this.above(span).find((each) => this.kinds.get(each) === "agent" || this.calls.has(each));
    const known = this.works.get(owner);
    if (known) return known;
    const work = this.works.size === 0 || !owner ? this.main : this.startUnder(owner);
    this.works.set(owner, work);
    return work;
  }

  private startUnder(owner: Span): AgentWork {
    const work = new AgentWork();
    const name = stringOf(attribute(owner, "agent")) ?? this.calls.get(owner)?.tool ?? owner.name;
    const agent = { name: name || "sub-agent", items: work.items };
    const starter = [owner, ...this.above(owner)].find(
      (each) => this.calls.has(each) || (each !== owner && this.works.has(each)),
    );
    const call = starter && this.calls.get(starter);
    if (call) call.agents = [...(call.agents ?? []), agent];
    else (this.works.get(starter) ?? this.main).items.push({ kind: "agent", ...agent });
    return work;
  }
}

/** The spans of one trace, in OpenTelemetry's conventions for generative AI or in OpenInference's. */
export async function importSpans(spans: Span[], options: ImportOptions): Promise<Imported> {
  const isOpenInference = spans.some(({ attributes }) => "openinference.span.kind" in attributes);
  const source = {
    format: isOpenInference ? "openinference" : "opentelemetry",
    model: spans.map((span) => stringOf(attribute(span, "model"))).find(Boolean),
    failure: spans.find(({ parent, error }) => !parent && error)?.error,
  } as const;
  return { ...(await transcribe(entriesOf(new Trace(spans).main.items), source, options)), truth: {} };
}
