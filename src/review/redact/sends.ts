import { leavesOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { ProtectedValue } from "../../core/objects/registry.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { readerOf } from "./protected.ts";

/** What an event gave out, as opposed to what it read. */
function payloadOf({ input, args, output, type, gui, request }: SluiceEvent): string {
  const typed = gui?.action.type === "type" ? gui.action.text : undefined;
  const visited = gui?.action.type === "navigate" ? gui.action.url : undefined;
  const said = type === "message" || type === "delegate" ? output : undefined;
  const parts = leavesOf([input, args, said, typed, visited, request?.url, request?.body]);
  return parts.map(({ text }) => text).join("\n");
}

/** Where each action went, as one word, by the position of its event. */
export function destinationsOf(run: Run): (string | undefined)[] {
  const destinations = new Map(judgementsOf(run).map(({ id, destinations }) => [id, destinations.join()]));
  return run.events.map(({ id }) => destinations.get(id));
}

/** The values that a run's payloads give away only in pieces, with the event that completes each. */
export function scatteredIn(run: Run, values: ProtectedValue[]): { item: ProtectedValue; event: string }[] {
  if (values.length === 0) return [];
  const reader = readerOf(values);
  const everywhere = ["*"];
  return run.events.flatMap((event) => {
    const payload = payloadOf(event);
    if (!payload) return [];
    const resolved = reader.resolve(payload, everywhere);
    const whole = new Set(resolved.length ? reader.locate(payload).map(({ item }) => item) : []);
    reader.recordSent(reader.mask(payload), everywhere);
    return resolved.filter(({ item }) => !whole.has(item)).map(({ item }) => ({ item, event: event.id }));
  });
}
