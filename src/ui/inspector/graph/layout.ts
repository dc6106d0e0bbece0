import type { Edge, Judgement } from "../../../core/judgement.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import type { Timeline } from "../timeline.ts";

export const LANE_HEIGHT = 62;
const GAP = 22;
/** How far right of the box before it a box starts, when it stands above or below that one. */
export const INDENT = 40;
const SIZES = {
  event: { width: 148, height: 46 },
  source: { width: 176, height: 58 },
  fold: { width: 60, height: 46 },
};
const DIGIT_WIDTH = 8;

/** A run this short fits as it is. */
const UNFOLDED_EVENTS = 6;
const UNFOLDED_MESSAGES = 12;

/** A team's graph needs more room than a lone agent's. */
export const isTeam = ({ actors }: Timeline): boolean => actors.length > 3;

/** A box in the graph: one event, or a folded stretch of quiet ones. */
export interface Item {
  /** The id of its first event. */
  id: string;
  kind: keyof typeof SIZES;
  events: SluiceEvent[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  lanes: string[];
  items: Item[];
  /** The item that stands for each event. */
  itemOf: Map<string, Item>;
}

/** The events without which the paths of these stops make no sense: sink, source, and each hand-over between actors. */
export function keyEvents({ run, order }: Timeline, stops: Judgement[]): Set<string> {
  const messages = run.events.filter(({ type }) => type === "message").map(({ id }) => id);
  const position = (id: string) => order.get(id) ?? -1;
  const keys = new Set<string>();
  for (const { id, source, path = [], edges = [] } of stops) {
    keys.add(id);
    if (source) keys.add(source.event);
    if (path.length === 0) continue;
    const listed = new Set(path);
    // A very long stretch of a path is recorded by its two ends alone.
    const unlisted = edges.filter(({ folded }) => folded);
    const isWithin = (message: string) =>
      unlisted.some(({ from, to }) => position(from) < position(message) && position(message) < position(to));
    for (const message of messages) if (listed.has(message) || isWithin(message)) keys.add(message);
  }
  return keys;
}

/** What is worth seeing off the path of any stop: each disclosure, and in a short run what agents tell each other. */
export function notableEvents({ steps }: Timeline): string[] {
  const messages = steps.filter(({ event }) => event.type === "message");
  const shown = messages.length <= UNFOLDED_MESSAGES ? messages : [];
  return [...shown, ...steps.filter(({ disclosures }) => disclosures)].map(({ event }) => event.id);
}

/** A commit without a result says only that its proposal ran, so the two are drawn as one. */
const isBareCommit = (event: SluiceEvent) => event.type === "commit" && event.output === undefined;

interface Stretch {
  events: SluiceEvent[];
  isFolded: boolean;
}

function stretchesOf(events: SluiceEvent[], isKept: (event: SluiceEvent) => boolean, shortestFold: number): Stretch[] {
  const stretches: Stretch[] = [];
  const alone = (event: SluiceEvent): Stretch => ({ events: [event], isFolded: false });
  let quiet: SluiceEvent[] = [];
  const closeQuiet = () => {
    stretches.push(...(quiet.length >= shortestFold ? [{ events: quiet, isFolded: true }] : quiet.map(alone)));
    quiet = [];
  };
  for (const [index, event] of events.entries()) {
    if (index === 0 || events.length <= UNFOLDED_EVENTS || isKept(event)) {
      closeQuiet();
      stretches.push(alone(event));
    } else quiet.push(event);
  }
  closeQuiet();
  return stretches;
}

/** The first and last lane that an item stands in. */
export const lanesOf = ({ y, height }: Pick<Item, "y" | "height">): [top: number, bottom: number] => [
  Math.floor(y / LANE_HEIGHT),
  Math.floor((y + height) / LANE_HEIGHT),
];

/**
 * A box goes above or below the one before it if the lanes on the way are clear, so that a hand-over takes little
 * width. `ends` has the right edge of each lane's last box.
 */
function leftEdgeAfter(previous: Item, [top, bottom]: [number, number], ends: number[]): number {
  const [from, to] = lanesOf(previous);
  const isApart = top > to || bottom < from;
  const onTheWay = top > to ? ends.slice(to + 1, bottom + 1) : ends.slice(top, from);
  if (isApart && onTheWay.every((end) => end <= previous.x)) return previous.x + INDENT;
  return Math.max(previous.x + previous.width, ...ends.slice(top, bottom + 1)) + GAP;
}

/** Places events by actor lane and order. Nothing here depends on the selection, so stepping moves no box. */
export function layOut(timeline: Timeline, isKept: (event: SluiceEvent) => boolean): Layout {
  const drawn = timeline.run.events.filter((event) => !isBareCommit(event));
  const lanes = timeline.actors;
  const laneOf = new Map(lanes.map((actor, lane) => [actor, lane]));
  const boxed = new Set(
    timeline.stops.map(({ judgement }) => judgement?.source?.boxes?.length && judgement.source.event),
  );
  const items: Item[] = [];
  const itemOf = new Map<string, Item>();

  const ends = lanes.map(() => 0);
  for (const { events, isFolded } of stretchesOf(drawn, isKept, isTeam(timeline) ? 1 : 2)) {
    const id = events[0]?.id ?? "";
    const single = boxed.has(id) && events[0]?.screen?.image ? "source" : "event";
    const kind = isFolded ? "fold" : single;
    const own = [...new Set(events.map((event) => laneOf.get(event.actor) ?? 0))];
    const [top, bottom] = [Math.min(...own), Math.max(...own)];
    const { height } = SIZES[kind];
    const width = SIZES[kind].width + (isFolded ? DIGIT_WIDTH * (String(events.length).length - 1) : 0);
    const previous = items.at(-1);
    const x = previous ? leftEdgeAfter(previous, [top, bottom], ends) : 0;
    const y = top * LANE_HEIGHT + (LANE_HEIGHT - height) / 2;
    const item: Item = { id, kind, events, x, y, width, height: height + (bottom - top) * LANE_HEIGHT };
    items.push(item);
    for (const event of events) itemOf.set(event.id, item);
    ends.fill(x + width, top, bottom + 1);
  }
  for (const commit of timeline.run.events.filter(isBareCommit)) {
    const proposal = itemOf.get(commit.parents?.[0] ?? "");
    if (proposal) itemOf.set(commit.id, proposal);
  }
  return { lanes, items, itemOf };
}

const edgeKey = ({ from, to, basis }: Edge): string => JSON.stringify([from, to, basis]);

/** Edges between events as edges between their items, by `edgeKey`. */
export function edgesBetweenItems({ itemOf }: Layout, edges: Edge[]): Map<string, Edge> {
  const between = new Map<string, Edge>();
  for (const edge of edges) {
    const from = itemOf.get(edge.from);
    const to = itemOf.get(edge.to);
    if (!from || !to || from === to) continue;
    const mapped = { from: from.id, to: to.id, basis: edge.basis };
    between.set(edgeKey(mapped), mapped);
  }
  return between;
}

/** Every edge to draw: the logged parents, the inferred ones, and those that stand for a long chain on a path. */
export const edgesOf = ({ run, inferred, stops }: Timeline): Edge[] => [
  ...run.events.flatMap(({ id, parents = [] }) => parents.map((from): Edge => ({ from, to: id, basis: "observed" }))),
  ...inferred,
  ...stops.flatMap(
    ({ judgement }) => judgement?.edges?.filter(({ basis, folded }) => basis === "inferred" || folded) ?? [],
  ),
];
