import fc from "fast-check";
import { expect, test } from "vitest";
import { leavesOf, textOf } from "../log/content.ts";
import { layOut } from "./layout.ts";

const sameRecord = (leaves) => leaves.map(({ record }) => leaves.findIndex((other) => other.record === record));

test("a list that is laid out item by item has the text, fields and records of the whole", () => {
  const item = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }));
  fc.assert(
    fc.property(fc.array(item), (items) => {
      const list = [...items, ...items];
      const { content, leaves } = layOut(list);
      expect(content).toBe(textOf(list));
      expect(leaves.map(({ start, end }) => content.slice(start, end))).toEqual(leavesOf(list).map(({ text }) => text));
      expect(sameRecord(leaves)).toEqual(sameRecord(leavesOf(list)));
    }),
    { seed: 1 },
  );
});

test("a secret in a later item is placed in the text of the whole list", () => {
  const { content, scan } = layOut([{ note: "Lunch at noon" }, {}, { note: "The password is k7Hq2Lm9Xw" }]);
  expect(scan.secrets.map(({ start, end }) => content.slice(start, end))).toEqual(["k7Hq2Lm9Xw"]);
});
