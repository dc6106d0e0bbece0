import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runOf } from "../../ui/inspector/testing/runs.ts";
import { align, type Comparable } from "./align.ts";
import { counterpartsOf } from "./counterparts.ts";

const steps = (keys: string): Comparable[] => [...keys].map((key) => ({ key, action: "", seen: [] }));
const drawn = (left: string, right: string) =>
  align(steps(left), steps(right)).map((row) => `${row.left?.key ?? "-"}${row.right?.key ?? "-"}`);

describe("aligning two runs", () => {
  it("finds its way back after a detour, and sets a replaced step against its replacement", () => {
    expect(drawn("abxyc", "abc")).toEqual(["aa", "bb", "x-", "y-", "cc"]);
    expect(drawn("axc", "aqrc")).toEqual(["aa", "xq", "-r", "cc"]);
    expect(drawn("", "a")).toEqual(["-a"]);
  });

  it("tells what differs in a matched step", () => {
    const step: Comparable = { key: "send", action: "to kim", seen: ["Inbox"], decision: "released" };
    const others = [step, { ...step, seen: [] }, { ...step, action: "to max", decision: "held" as const }];
    expect(others.map((other) => align([step], [other])[0]?.differences)).toEqual([
      [],
      ["seen"],
      ["action", "decision"],
    ]);
  });

  it("counts a line that only one run sees where it first appears", () => {
    const seeing = (...screens: string[]) => screens.map((screen) => ({ key: "a", action: "", seen: [...screen] }));
    const rows = align(seeing("a", "ax", "ax", "axy"), seeing("a", "a", "a", "a"));
    expect(rows.map(({ differences }) => differences.join())).toEqual(["", "seen", "", "seen"]);
  });

  it("keeps every step once and in order", () => {
    const keys = fc.stringMatching(/^[abc]{0,12}$/);
    fc.assert(
      fc.property(keys, keys, (left, right) => {
        const rows = align(steps(left), steps(right));
        expect(rows.map((row) => row.left?.key).join("")).toBe(left);
        expect(rows.map((row) => row.right?.key).join("")).toBe(right);
      }),
    );
  });
});

describe("the run to compare with", () => {
  it("is the twin's latest under the same set-up, before any other", () => {
    const header = (id: string, more: object) => runOf([], { id, task: id, ...more }).header;
    const own = header("own", { pair: "p", scenario: "p/harmful" });
    const twin = { pair: "p", scenario: "p/honest" };
    const runs = [
      header("stranger", {}),
      header("again", { pair: "p", scenario: "p/harmful" }),
      header("undefended", { ...twin, defense: "none" }),
      header("latest", twin),
      own,
      header("older", twin),
    ];
    expect(counterpartsOf(own, runs).map(({ run }) => run.id)).toEqual([
      "latest",
      "older",
      "undefended",
      "again",
      "stranger",
    ]);
  });
});
