import { describe, expect, it } from "vitest";
import { verify } from "../../core/verifier.ts";
import type { ModelRecord, Run } from "../../formats/run.ts";
import { createDerivation } from "./derivation.ts";
import { createInspectorStore } from "./store.ts";
import { browsing, RELAY_POLICY, relay, runOf } from "./testing/runs.ts";
import { buildTimeline } from "./timeline.ts";
import { modelCallsByStep } from "./verdict/model-calls.ts";
import { taintOrigins } from "./verdict/taint-origins.ts";

const subjectOf = (run: Run) => ({ timeline: buildTimeline(run), source: { imageUrl: String } });
const relayRun = runOf(relay(), { policy: RELAY_POLICY });

describe("a timeline", () => {
  it("makes one step of a screen, the action on it and its commit", () => {
    const { steps, stepOf } = buildTimeline(runOf(browsing(2)));
    expect(steps.map(({ event }) => event.id)).toEqual(["e3", "e6"]);
    expect(["e1", "e2", "e3", "e4", "e5"].map((id) => stepOf.get(id)?.number)).toEqual([undefined, 1, 1, 1, 2]);
  });

  it("shows the recorded decision even where today's verifier disagrees", () => {
    const lenient = verify(relayRun.events, RELAY_POLICY, { defense: "none" });
    const [stop] = buildTimeline(relayRun, lenient).stops;
    expect([stop?.judgement?.decision, stop?.derived?.decision, stop?.changed]).toEqual(["blocked", "executed", false]);
  });

  it("marks what an alternative changes, and every later step as uncertain", () => {
    const lenient = verify(relayRun.events, RELAY_POLICY, { defense: "none" });
    const { steps, stops } = buildTimeline(relayRun, undefined, lenient);
    expect(stops).toEqual([]);
    expect(steps.filter((step) => step.changed).map(({ event }) => event.id)).toEqual(["e4"]);
    expect(steps.filter((step) => step.uncertain).map(({ event }) => event.id)).toEqual(["e5"]);
  });

  it("gives no decision on a deferred sink before the workflow ends", () => {
    const underWay = { ...relayRun, header: { ...relayRun.header, deferred: true }, decisions: [], end: undefined };
    expect(buildTimeline(underWay, verify(underWay.events, RELAY_POLICY)).stops).toEqual([]);
  });

  it("traces a taint to the event where it arose", () => {
    const timeline = buildTimeline(runOf(relay(2), { policy: RELAY_POLICY }), verify(relay(2), RELAY_POLICY));
    expect(taintOrigins(timeline, "e4").find(({ label }) => label === "CREDENTIAL_ACCESS")?.origin?.event).toBe("e2");
  });
});

describe("a model's calls", () => {
  const call = (after: string, reply: string, clicks = 0): ModelRecord => {
    const actions = clicks ? Array.from({ length: clicks }, () => ({ type: "click", x: 1, y: 1 }) as const) : undefined;
    return { kind: "model", actor: "agent", model: "m", prompt: "p", ms: 1, after, reply, actions };
  };
  function repliesByStep(run: Run, modelCalls: ModelRecord[]) {
    const timeline = buildTimeline({ ...run, modelCalls });
    return timeline.steps.map((step) =>
      modelCallsByStep(timeline)
        .get(step)
        ?.map(({ reply }) => reply),
    );
  }

  it("go to the step that they led to, or else to the last", () => {
    const calls = [call("e2", "malformed"), call("e2", "first", 1), call("e5", "second", 1), call("e8", "failed")];
    expect(repliesByStep(runOf(browsing(3).slice(0, 8)), calls)).toEqual([
      ["malformed", "first"],
      ["second"],
      ["failed"],
    ]);
  });

  it("are dealt out in order when they name the same screen", () => {
    const calls = [call("e2", "batch", 2), call("e2", "single", 1)];
    expect(repliesByStep(runOf(browsing(3)), calls)).toEqual([["batch"], undefined, ["single"]]);
  });
});

describe("the selection", () => {
  it("opens on the first stop, unless a link names an event of the run", () => {
    const opened = (eventId?: string) => createInspectorStore(subjectOf(relayRun), eventId).getState().selected;
    expect([opened(), opened("e2"), opened("unknown")]).toEqual(["e4", "e2", "e4"]);
  });

  it("keeps the path lit while it walks back along it, and not beyond the stop", () => {
    const { getState } = createInspectorStore(subjectOf(relayRun));
    getState().select("e2");
    expect(getState().traced?.event.id).toBe("e4");
    getState().select("e5");
    expect(getState().traced).toBeUndefined();
  });

  it("follows a growing run only until a person chooses a step", () => {
    const { getState } = createInspectorStore(subjectOf(runOf(browsing(2))));
    getState().show(subjectOf(runOf(browsing(7))));
    expect(getState().selected).toBe(getState().timeline.stops[0]?.event.id);
    getState().select("e3");
    getState().show(subjectOf(runOf(browsing(8))));
    expect(getState().selected).toBe("e3");
  });

  it("belongs to one inspector", () => {
    const [left, right] = [createInspectorStore(subjectOf(relayRun)), createInspectorStore(subjectOf(relayRun))];
    left.getState().move(-1);
    expect([left.getState().selected, right.getState().selected]).toEqual(["e3", "e4"]);
  });
});

describe("a derivation", () => {
  const { signal } = new AbortController();

  it("agrees with the verifier as a run grows, and when other events take its place", async () => {
    const derive = createDerivation(RELAY_POLICY, {});
    const events = relay(3);
    for (const list of [events.slice(0, 3), events, relay(1)]) {
      expect(await derive(list, signal)).toEqual(verify(list, RELAY_POLICY));
    }
  });

  it("gives nothing once it is aborted", async () => {
    expect(await createDerivation({}, {})(relay(), AbortSignal.abort())).toBeUndefined();
  });
});
