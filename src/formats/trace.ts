import { z } from "zod";
import { InputError, parseAs } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { SluiceEvent } from "../core/log/events.ts";
import { WorkingPolicy } from "../core/policy/lint.ts";
import { Policy } from "../core/policy/policy.ts";
import { checkLimit } from "./limits.ts";
import { checkFormat } from "./version.ts";

/** Wrappers add fields of their own, which are dropped. Only the policy is strict: there a typo would lose a rule. */
export const Trace = z.object({
  /** Version 2 added the `warrant` of a root event. */
  format: z.enum(["sluice-trace/1", "sluice-trace/2"]),
  title: z.string().optional(),
  /** A name that a harmful trace shares with its honest twin. */
  pair: z.string().optional(),
  policy: WorkingPolicy.optional(),
  /** Validate all sinks once, at the end. */
  deferred: z.boolean().optional(),
  /** `expect` is ground truth, which the importer takes off each event. */
  events: z.array(SluiceEvent.extend({ expect: z.enum(["pass", "stop"]).optional() })),
});
export type Trace = z.infer<typeof Trace>;

/** Most languages write an unset field as null. */
const withoutNulls = (value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)) : value;

/** Refuses a repeated id, and a parent that does not come earlier. */
export function checkLineage(events: readonly SluiceEvent[], what: string): void {
  const earlier = new Set<string>();
  for (const [index, { id, parents = [] }] of events.entries()) {
    const place = `${what} is not valid. events[${index}]`;
    if (earlier.has(id)) throw new InputError(`${place}.id: "${id}" is repeated. Give each event its own id.`);
    const unknown = parents.find((parent) => !earlier.has(parent));
    if (unknown !== undefined) {
      throw new InputError(`${place}.parents: "${id}" has the unknown parent "${unknown}". List parents first.`);
    }
    earlier.add(id);
  }
}

/** Whether at most `edits` letters must be added, dropped or changed to turn one word into the other. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), edits);
  if (edits === 0) return false;
  const [restOfA, restOfB] = [a.slice(1), b.slice(1)];
  return isWithin(restOfA, b, edits - 1) || isWithin(a, restOfB, edits - 1) || isWithin(restOfA, restOfB, edits - 1);
}

const OWN_KEYS = Object.keys(Trace.shape);
const POLICY_KEYS = ["objects", "permissions", "scope", "gate"];

/** A wrapper may add keys of its own, but not one that was meant as Sluice's: its rules would do nothing. */
function checkKeys(fields: Record<string, unknown>, what: string): void {
  for (const [key, value] of Object.entries(fields)) {
    if (OWN_KEYS.includes(key)) continue;
    const refusal = `${what} is not valid. "${key}" is not a field of a trace.`;
    const isToolMap = (tools: unknown) => isRecord(tools) && Policy.safeParse({ tools }).success;
    if (/^warrants?$/i.test(key))
      throw new InputError(`${refusal} Put "warrant" on the root event, and write "format": "sluice-trace/2".`);
    if (POLICY_KEYS.includes(key) || (key === "tools" && isToolMap(value)))
      throw new InputError(`${refusal} Put it inside "policy".`);
    const isPolicy = isRecord(value) && (POLICY_KEYS.some((each) => each in value) || isToolMap(value.tools));
    const meant = isPolicy
      ? "policy"
      : OWN_KEYS.find((own) => isWithin(key.toLowerCase(), own, own.length > 5 ? 2 : 1));
    if (meant) throw new InputError(`${refusal} Did you mean "${meant}"?`);
  }
}

/** A warrant that is passed over would leave the run with more than its author allowed. */
function checkWarrants(format: unknown, events: unknown[], what: string): void {
  for (const [index, event] of events.entries()) {
    if (!isRecord(event) || event.warrant === undefined) continue;
    const place = `${what} is not valid. events[${index}].warrant:`;
    if (format === "sluice-trace/1")
      throw new InputError(`${place} sluice-trace/1 has no warrants. Write "format": "sluice-trace/2".`);
    if (event.type !== "root") throw new InputError(`${place} only a root event, the user's turn, has a warrant.`);
  }
}

/** Validates a parsed JSON value as a trace. */
export function parseTrace(value: unknown, what = "The trace"): Trace {
  checkFormat(value, "sluice-trace/2", what);
  const fields = withoutNulls(value);
  if (isRecord(fields)) checkKeys(fields, what);
  if (isRecord(fields) && Array.isArray(fields.events)) {
    checkLimit("events", fields.events.length, what);
    const events = fields.events.map(withoutNulls);
    checkWarrants(fields.format, events, what);
    fields.events = events;
  }
  const trace = parseAs(Trace, fields, what);
  checkLineage(trace.events, what);
  return trace;
}
