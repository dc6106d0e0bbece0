import { isRecord, textOf } from "../../../core/log/content.ts";
import { type Fields, fieldsOf, listOf, recordsIn, stringOf } from "../fields.ts";
import { breakIn } from "../messages/breaks.ts";
import { resultOf } from "../messages/calls.ts";
import { entriesOf } from "../messages/conversation.ts";
import { aside, type CallItem, callOf, type Item, unread } from "../messages/items.ts";
import { readMessages } from "../messages/message.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions, Truth } from "../types.ts";

const ATTACHMENT = "attachment://";

/** Long texts and pictures are kept once, beside the sample, and named by their hash. */
function resolved(value: unknown, attachments: Fields): unknown {
  if (typeof value === "string")
    return value.startsWith(ATTACHMENT) ? (stringOf(attachments[value.slice(ATTACHMENT.length)]) ?? value) : value;
  if (Array.isArray(value)) return value.map((item) => resolved(item, attachments));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, resolved(field, attachments)]));
}

/** Older logs nest a tool's events in it. */
const flattened = (events: unknown): Fields[] => recordsIn(events).flatMap((each) => [each, ...flattened(each.events)]);

/** Inspect notes why a reply ended on the model's output, and not on the message. */
const breaksOf = (output: unknown, place: string): Item[] =>
  recordsIn(fieldsOf(output).choices).flatMap((choice) => breakIn(choice, place));

/** Puts each group of turns before the first turn that follows its call. */
function inserted(items: Item[], after: Map<Item | undefined, Item[]>): Item[] {
  const due = [...(after.get(undefined) ?? [])];
  const merged = items.flatMap((item) => {
    due.push(...(after.get(item) ?? []));
    return item.kind === "reply" ? [...due.splice(0), item] : [item];
  });
  return [...merged, ...due];
}

/** The calls among a sample's events that its messages lack: those of sub-agents, and those that were taken out later. */
function withCallsOfEvents(items: Item[], { events: all, attachments }: Fields): Item[] {
  const events = flattened(all);
  const spans = new Map(events.filter(({ event }) => event === "span_begin").map((span) => [span.id, span]));
  const spansAbove = ({ span_id: id }: Fields): Fields[] => {
    const above = new Set<Fields>();
    for (let span = spans.get(id); span && !above.has(span); span = spans.get(span.parent_id)) above.add(span);
    return [...above];
  };
  const listed = new Map(items.flatMap((item) => (item.kind === "call" ? [[item.id, item] as const] : [])));
  const callOfSpan = new Map<unknown, CallItem>();
  /** Calls that the messages lack, by the last call before them that the messages have. */
  const lacking = new Map<Item | undefined, Item[]>();
  let last: CallItem | undefined;
  const proposed: Item[] = [];
  /** A tool's span begins just before the event of its call. */
  const opened: Fields[] = [];
  for (const [index, event] of events.entries()) {
    if (event.event === "span_begin" && event.type === "tool") opened.push(event);
    const above = event.event === "tool" || event.event === "model" ? spansAbove(event) : undefined;
    if (!above || above.some(({ type }) => type === "scorer")) continue;
    const place = `events[${index}]`;
    const { output, function: tool, arguments: args, id, result, error } = event;
    const own = fieldsOf(resolved({ output, args, result }, fieldsOf(attachments)));
    if (event.event === "model") {
      proposed.push(aside(own.output, `${place}.output`), ...breaksOf(output, `${place}.output`));
      continue;
    }
    const known = listed.get(stringOf(id));
    const call = known ?? callOf(String(tool), own.args, stringOf(id));
    const caller = above.map((span) => callOfSpan.get(span.id)).find(Boolean);
    const span = opened.findLastIndex(({ name }) => name === tool);
    if (span >= 0) callOfSpan.set(opened.splice(span, 1)[0]?.id, call);
    last = known ?? last;
    if (known) continue;
    const turn: Item[] = [{ kind: "reply" }, call, resultOf({ id, content: own.result, error }, place)];
    if (caller)
      caller.agents ??= [{ name: caller.tool, items: [{ kind: "user", text: textOf(caller.args), pictures: [] }] }];
    if (!lacking.has(last)) lacking.set(last, []);
    (caller?.agents?.[0]?.items ?? lacking.get(last))?.push(...turn);
  }
  return [...inserted(items, lacking), ...proposed];
}

function scoresOf(scores: unknown): Truth["scores"] {
  const entries = Object.entries(fieldsOf(scores)).map(([name, score]) => [name, textOf(fieldsOf(score).value)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** One sample of an evaluation, beside the evaluation's header. */
export async function importInspect(
  { eval: header, sample: given }: Fields,
  options: ImportOptions,
): Promise<Imported> {
  const { task, model } = fieldsOf(header);
  const sample = fieldsOf(given);
  const messages = readMessages(resolved(listOf(sample.messages), fieldsOf(sample.attachments)), "messages");
  const limit = sample.limit ? [unread("limit", "says that the sample was ended by a limit")] : [];
  const entries = entriesOf([...withCallsOfEvents(messages, sample), ...breaksOf(sample.output, "output"), ...limit]);
  const failure = sample.error ? (stringOf(fieldsOf(sample.error).message) ?? textOf(sample.error)) : undefined;
  const name = `${task}/${sample.id}`;
  return {
    ...(await transcribe(entries, { format: "inspect", model: stringOf(model), failure }, options)),
    title: Number(sample.epoch) > 1 ? `${name}, epoch ${sample.epoch}` : name,
    truth: { task: name, scores: scoresOf(sample.scores) },
  };
}
