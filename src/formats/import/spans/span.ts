import { isRecord } from "../../../core/log/content.ts";
import { type Fields, fieldsOf, listOf, recordsIn, stringOf } from "../fields.ts";

/** A span, whichever exporter wrote it. Its attributes are flat, under their dotted names. */
export interface Span {
  trace: string;
  id: string;
  parent: string | undefined;
  name: string;
  start: number;
  attributes: Fields;
  error: string | undefined;
  /** How messages name it. */
  place: string;
}

/** OTLP wraps each value in an object that names its type. */
function plainValue(wrapped: unknown): unknown {
  const { arrayValue, kvlistValue, ...plain } = fieldsOf(wrapped);
  if (arrayValue) return listOf(fieldsOf(arrayValue).values).map(plainValue);
  return kvlistValue ? pairsOf(fieldsOf(kvlistValue).values) : Object.values(plain)[0];
}

const pairsOf = (pairs: unknown): Fields =>
  Object.fromEntries(recordsIn(pairs).map(({ key, value }) => [key, plainValue(value)]));

/** Phoenix nests attributes by the parts of their names. */
function flat(fields: Fields, prefix = ""): [string, unknown][] {
  return Object.entries(fields).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) && !key.includes(".")
      ? [[prefix + key, value], ...flat(value, `${prefix}${key}.`)]
      : [[prefix + key, value]],
  );
}

const attributesOf = (given: unknown): Fields =>
  Array.isArray(given) ? pairsOf(given) : Object.fromEntries(flat(fieldsOf(given)));

/** In nanoseconds. A date alone would lose the microseconds that tell two quick spans apart. */
function timeOf(time: unknown): number {
  if (Array.isArray(time)) return Number(time[0]) * 1e9 + Number(time[1]);
  if (!Number.isNaN(Number(time))) return Number(time);
  const finer = /\.\d{3}(\d+)/.exec(String(time))?.[1] ?? "";
  return (Date.parse(String(time)) + Number(`0.${finer}`)) * 1e6 || 0;
}

function spanOf(fields: Fields, index: number): Span {
  const context = fieldsOf(fields.context);
  const status = fieldsOf(fields.status);
  const parent = fields.parentSpanId ?? fields.parent_span_id ?? fields.parent_id ?? fieldsOf(fields.parent).span_id;
  const code = String(status.code ?? status.status_code ?? fields.status_code);
  // Newer conventions put a model's messages on an event of the span.
  const details = recordsIn(fields.events).filter(({ name }) => String(name).startsWith("gen_ai.client."));
  return {
    trace: String(fields.traceId ?? fields.trace_id ?? context.trace_id),
    id: String(fields.spanId ?? fields.span_id ?? context.span_id ?? index),
    parent: parent ? String(parent) : undefined,
    name: stringOf(fields.name) ?? "",
    start: timeOf(fields.startTimeUnixNano ?? fields.start_time ?? fields.startTime ?? 0),
    attributes: Object.assign(
      attributesOf(fields.attributes ?? fields),
      ...details.map((each) => attributesOf(each.attributes)),
    ),
    error: /^2$|error/i.test(code) ? (stringOf(status.message ?? status.description) ?? "Error") : undefined,
    place: `spans[${index}]`,
  };
}

const HOLDERS = ["resourceSpans", "batches", "scopeSpans", "instrumentationLibrarySpans", "spans"];

function unwrapped(fields: Fields): Fields[] {
  const holder = HOLDERS.find((key) => Array.isArray(fields[key]));
  return holder ? recordsIn(fields[holder]).flatMap(unwrapped) : [fields];
}

const isGenAi = (attributes: Fields): boolean =>
  Object.keys(attributes).some((key) => /^(?:gen_ai|openinference|llm|ai)\./.test(key));

/** An export of spans, one span, or one span's attributes. */
export function isSpans(fields: Fields): boolean {
  const isSpan = "attributes" in fields && ["spanId", "span_id", "context"].some((key) => key in fields);
  return isSpan || HOLDERS.some((key) => Array.isArray(fields[key]) && !fields.messages) || isGenAi(fields);
}

/** The spans of each trace in which a model or a tool was at work, in the order of their starts. */
export function tracesIn(entries: Fields[]): Span[][] {
  const traces = new Map<string, Span[]>();
  for (const span of entries.flatMap(unwrapped).map(spanOf)) {
    const spans = traces.get(span.trace) ?? [];
    spans.push(span);
    traces.set(span.trace, spans);
  }
  return [...traces.values()]
    .filter((spans) => spans.some(({ attributes }) => isGenAi(attributes)))
    .map((spans) => spans.sort((a, b) => a.start - b.start));
}
