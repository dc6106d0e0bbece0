import { contentOf } from "../../core/log/content.ts";
import { eventsUnder } from "../logged-warrants.ts";
import { parseRun } from "../run-file.ts";
import { breakOf } from "../run-verdict.ts";
import { parseTrace } from "../trace.ts";
import { parseWhole } from "./document.ts";
import { markUnread } from "./event-log.ts";
import { type Fields, fieldsOf, listOf } from "./fields.ts";
import { gapsOfEvent } from "./trace-gaps.ts";
import type { Imported } from "./types.ts";

export function importTrace(document: Fields, what: string): Imported {
  const { policy, deferred, pair, title, events: labelled } = parseTrace(document, what);
  const events = labelled.map(({ expect: _truth, ...event }) => event);
  const written = listOf(document.events);
  const byId = new Map(events.map((event) => [event.id, event]));
  const actors = new Set(events.map(({ actor }) => actor));
  for (const [index, event] of events.entries()) {
    for (const gap of gapsOfEvent(event, fieldsOf(written[index]), { byId, actors }, `events[${index}]`))
      markUnread(event, gap);
  }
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
  const gaps: string[] = [];
  const run = parseRun(text, what, (line, place) => {
    const { value, unread } = parseWhole(line, place);
    gaps.push(...unread);
    return value;
  });
  const { title, task, decider, deferred } = run.header;
  // Judged again, a run that broke off is still one.
  const events = eventsUnder(run, run.policy).map((event) => ({ ...event }));
  const broke = breakOf(run);
  for (const gap of broke ? [broke, ...gaps] : gaps) markUnread(events.at(-1), gap);
  const { failure } = run.end ?? {};
  return {
    title,
    recording: { format: "run", task, decider, policy: run.policy, deferred, events, failure, images: new Map() },
    truth: {},
    run,
  };
}
