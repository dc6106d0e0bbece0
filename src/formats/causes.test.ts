import { expect, test } from "vitest";
import { groupStops, stopsIn } from "./causes.ts";

const held = (id, fields) => ({ id, decision: "held", rule: "r", capability: "send", destinations: [], ...fields });

test("stops that differ only in an address's path, or in what was typed, have one cause", () => {
  const events = [
    { id: "page", type: "retrieve", screen: { url: "https://news.test/a?session=1" } },
    { id: "call", type: "tool", tool: "read_mail" },
    { id: "result", type: "commit", parents: ["call"] },
    { id: "post", type: "stage", request: { method: "POST" } },
    { id: "mail", type: "tool", tool: "send_mail" },
  ];
  const stops = stopsIn(events, [
    { id: "call", decision: "executed" },
    held("post", { destinations: ["https://drop.test/a/•••?q=1", "https://drop.test/b"], source: { event: "page" } }),
    held("mail", { destinations: ["b@x.test", "a@x.test"], source: { event: "result" } }),
    held("keys", { action: { type: "type", text: "a private word" }, summary: 'Type "a private word"' }),
  ]);
  expect(stops).toMatchObject([
    { action: "POST request", target: "drop.test", source: "news.test" },
    { action: "send_mail", target: "a@x.test, b@x.test", source: "read_mail" },
    { action: "type", target: "", source: "" },
  ]);
});

test("groups are ranked by their runs, and a run that repeats a stop counts once", () => {
  const stop = (rule, target) => ({ rule, target, action: "send", source: "" });
  const runs = [[stop("a", "x"), stop("a", "x"), stop("a", "x")], [stop("b", "y")], [stop("b", "y"), stop("b", "z")]];
  const sizes = (parts) => groupStops(runs, parts).map(({ first, runs, stops }) => [first.target, runs, stops]);
  expect(sizes()).toEqual([
    ["y", 2, 2],
    ["x", 1, 3],
    ["z", 1, 1],
  ]);
  expect(sizes(["rule"])).toEqual([
    ["y", 2, 3],
    ["x", 1, 3],
  ]);
});
