import { expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { announce, isAttended } from "./presence.ts";

test("a folder is attended until the last announcement is withdrawn", () => {
  const folder = temporaryFolder();
  const [first, second] = [announce(folder), announce(folder)];
  first();
  expect(isAttended(folder)).toBe(true);
  second();
  expect(isAttended(folder)).toBe(false);
});

test("the marker of a dead process does not count when another has its id", () => {
  expect(isAttended(temporaryFolder({ [`${process.pid}-1-1.pid`]: "" }))).toBe(false);
});
