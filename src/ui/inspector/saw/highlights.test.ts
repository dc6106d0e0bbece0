import { expect, it } from "vitest";
import type { Box } from "../../../core/log/geometry.ts";
import { type Highlight, regionsOf, segmentsOf } from "./highlights.ts";

const highlight = (kind: Highlight["kind"], start: number, end: number, boxes?: Box[]): Highlight => ({
  kind,
  label: kind,
  span: { event: "e1", start, end, text: "", boxes },
});

it("shows the stronger of two overlapping highlights, and loses no text", () => {
  const segments = segmentsOf("abcdefgh", [highlight("source", 2, 4), highlight("taint", 1, 6)]);
  expect(segments.map(({ text, kind }) => `${text}:${kind ?? ""}`)).toEqual([
    "a:",
    "b:taint",
    "cd:source",
    "ef:taint",
    "gh:",
  ]);
});

it("highlights the part of a line that a longer span covers", () => {
  const segments = segmentsOf("second", [highlight("taint", 0, 13)], 10);
  expect(segments.map(({ text, kind }) => [text, kind])).toEqual([
    ["sec", "taint"],
    ["ond", undefined],
  ]);
});

it("draws one region for highlights of the same place", () => {
  const boxes: Box[] = [
    [10, 10, 50, 10],
    [5, 22, 30, 10],
  ];
  expect(
    regionsOf([highlight("taint", 0, 9, boxes), highlight("source", 0, 9, boxes), highlight("taint", 9, 12)]),
  ).toEqual([{ box: [5, 10, 55, 22], kind: "source", labels: ["source", "taint"] }]);
});
