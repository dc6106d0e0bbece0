import { contentOf } from "../../core/content.ts";
import { parseRun } from "../run-file.ts";
import { parseTrace } from "../trace.ts";
import type { Imported } from "./types.ts";

export function importTrace(document: unknown, what: string): Imported {
  const { policy, deferred, pair, title, events: labelled } = parseTrace(document, what);
  const events = labelled.map(({ expect: _truth, ...event }) => event);
  const expected = labelled.flatMap(({ id, expect }) => (expect ? [[id, expect] as const] : []));
  const root = events.find((event) => event.type === "root");
  return {
    title,
    recording: {
      format: "trace",
      task: root ? contentOf(root) : "",
      decider: { kind: "import", name: "Trace" },
      policy,
      deferred,
      events,
      images: new Map(),
    },
    truth: { pair, task: pair, expect: expected.length > 0 ? Object.fromEntries(expected) : undefined },
  };
}

export function importRun(text: string, what: string): Imported {
  const run = parseRun(text, what);
  const { title, task, decider, deferred } = run.header;
  return {
    title,
    recording: { format: "run", task, decider, policy: run.policy, deferred, events: run.events, images: new Map() },
    truth: {},
    run,
  };
}
