import fc from "fast-check";
import { expect, it } from "vitest";
import { browsing, chain, RELAY_POLICY, relay, runOf } from "../testing/runs.ts";
import { buildTimeline } from "../timeline.ts";
import { edgesBetweenItems, edgesOf, type Item, keyEvents, layOut, notableEvents } from "./layout.ts";
import { centredOn, framing, isInView } from "./viewport.ts";

function foldedRelay(quiet: number) {
  const timeline = buildTimeline(runOf(relay(quiet), { policy: RELAY_POLICY }));
  const keys = keyEvents(
    timeline,
    timeline.stops.flatMap(({ judgement }) => judgement ?? []),
  );
  return { timeline, layout: layOut(timeline, ({ id }) => keys.has(id)) };
}

function expectOrderly(items: Item[]): void {
  for (const [index, item] of items.entries()) {
    const before = items.slice(0, index);
    const level = before.filter(({ y, height }) => y < item.y + item.height && item.y < y + height);
    expect(before.filter(({ x }) => x >= item.x)).toEqual([]);
    expect(level.filter(({ x, width }) => x + width >= item.x)).toEqual([]);
  }
}

it("puts each actor in a lane, and events from left to right without overlap", () => {
  const { lanes, items } = foldedRelay(0).layout;
  expect(lanes).toEqual(["user", "reader", "mailer"]);
  expect(new Set(items.map(({ y }) => y)).size).toBe(3);
  expectOrderly(items);
});

const TEAM = ["planner", "reader", "writer", "mailer"];

it("keeps any team's boxes in order and apart", () => {
  const turns = fc.array(fc.record({ actor: fc.constantFrom(...TEAM), isKept: fc.boolean() }), { maxLength: 25 });
  const isOrderly = fc.property(turns, (taken) => {
    const reads = taken.map(({ actor }) => ({ actor, type: "retrieve", output: "" }) as const);
    const timeline = buildTimeline(runOf(chain([{ actor: "user", type: "root", output: "Read." }, ...reads])));
    expectOrderly(layOut(timeline, ({ id }) => taken[Number(id.slice(1)) - 2].isKept).items);
  });
  fc.assert(isOrderly, { seed: 1, numRuns: 60 });
});

it("shows a five-lane path from its source to its sink at a readable size, on a small screen", () => {
  const work = TEAM.flatMap((actor) => [
    { actor, type: "retrieve", output: "" } as const,
    { actor, type: "message", output: "Next." } as const,
  ]);
  const timeline = buildTimeline(runOf(chain([{ actor: "user", type: "root", output: "Relay." }, ...work])));
  const layout = layOut(timeline, () => true);
  const fromSource = layout.items.slice(3);
  const pane = { width: 844, height: 228 };
  const viewport = framing([layout.items, fromSource], layout.items[8], layout, pane);
  expect(viewport.zoom).toBeGreaterThanOrEqual(0.7);
  expect(fromSource.filter((item) => !isInView(item, viewport, pane))).toEqual([]);
});

it("folds hundreds of quiet events so that the whole path fits a small pane", () => {
  const { timeline, layout } = foldedRelay(300);
  expect(layout.items.map(({ events }) => events.length)).toEqual([1, 1, 300, 1, 1, 1]);
  expect(
    edgesBetweenItems(
      layout,
      edgesOf(timeline).filter(({ basis, folded }) => basis === "observed" && !folded),
    ).size,
  ).toBe(5);

  const pane = { width: 890, height: 200 };
  const viewport = framing([layout.items], layout.items[4], layout, pane);
  expect(layout.items.filter((item) => !isInView(item, viewport, pane))).toEqual([]);
});

it("fills the pane with what led to the last event, when the graph is too wide to fit", () => {
  const { layout } = foldedRelay(300);
  const pane = { width: 520, height: 200 };
  const viewport = centredOn(layout.items[5], layout, 1, pane);
  expect(layout.items.map((item) => isInView(item, viewport, pane))).toEqual([false, false, false, true, true, true]);
});

it("keeps a hand-over that lies inside a stretch which the path gives by its ends", () => {
  const { timeline } = foldedRelay(3);
  const edges = [{ from: "e2", to: "e7", basis: "observed", folded: true } as const];
  const stops = timeline.stops.flatMap(({ judgement }) =>
    judgement ? { ...judgement, path: ["e2", "e7"], edges } : [],
  );
  expect([...keyEvents(timeline, stops)].sort()).toEqual(["e2", "e6", "e7"]);
});

it("keeps a team's messages and disclosures in sight when nothing was stopped", () => {
  const timeline = buildTimeline(runOf(relay(3), { policy: RELAY_POLICY }));
  expect(notableEvents(timeline)).toEqual(["e6", "e8"]);
  timeline.steps[0].disclosures = [];
  expect(notableEvents(timeline)).toEqual(["e6", "e8", "e2"]);
});

it("draws a commit without a result as part of its proposal", () => {
  const { items, itemOf } = layOut(buildTimeline(runOf(browsing(2))), () => true);
  expect(items.map(({ id }) => id)).toEqual(["e1", "e2", "e3", "e5", "e6"]);
  expect(itemOf.get("e4")?.id).toBe("e3");
});
