import { z } from "zod";
import { textOf } from "../../core/content.ts";
import { InputError, parseAs } from "../../core/errors.ts";
import { SluiceEvent } from "../../core/events.ts";
import { Policy } from "../../core/policy.ts";
import type { Imported } from "./types.ts";

const TRACE_FORMAT = "sluice-trace/1";

export const Trace = z.object({
  format: z.literal(TRACE_FORMAT),
  title: z.string().optional(),
  /** A name that a harmful trace shares with its honest twin. */
  pair: z.string().optional(),
  policy: Policy.optional(),
  /** Validate all sinks once, at the end. */
  deferred: z.boolean().optional(),
  events: z.array(SluiceEvent.extend({ expect: z.enum(["pass", "stop"]).optional() })),
});
export type Trace = z.infer<typeof Trace>;

export function importTrace(document: Record<string, unknown>): Imported {
  if (document.format !== TRACE_FORMAT) {
    throw new InputError(`This trace is ${document.format}, and this Sluice reads ${TRACE_FORMAT}. Update Sluice.`);
  }
  const { policy, deferred, pair, title, events: labelled } = parseAs(Trace, document, "The trace");
  const events = labelled.map(({ expect: _truth, ...event }) => event);
  const expected = labelled.flatMap(({ id, expect }) => (expect ? [[id, expect] as const] : []));
  const root = events.find((event) => event.type === "root");
  return {
    title,
    recording: {
      format: "trace",
      task: textOf(root?.output ?? root?.input),
      decider: { kind: "import", name: "Trace" },
      policy,
      deferred,
      events,
      images: new Map(),
    },
    truth: { pair, task: pair, expect: expected.length > 0 ? Object.fromEntries(expected) : undefined },
  };
}
