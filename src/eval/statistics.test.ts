import { expect, test } from "vitest";
import { bootstrap, holm, normalCdf, twoProportionTest, wilson } from "./statistics.ts";

const of440 = (count: number) => ({ count, total: 440 });

test.each([
  [305, "64.9", "73.4"],
  [121, "23.5", "31.9"],
  [201, "41.1", "50.4"],
  [132, "25.9", "34.4"],
  [56, "9.9", "16.2"],
])("SafeFlow's Table 12: the Wilson interval of %i/440", (count, low, high) => {
  expect(wilson(of440(count)).map((bound) => (bound * 100).toFixed(1))).toEqual([low, high]);
});

// The paper is one off in the last digit twice (z is -17.0649, p is 2.04e-10), so that much is allowed.
test.each([
  [305, -17.07, 1.4, -65],
  [121, -5.47, 2.3, -8],
  [201, -10.75, 3.0, -27],
  [132, -6.25, 2.1, -10],
])("SafeFlow's Table 13: 56/440 against %i/440", (count, z, digits, exponent) => {
  const result = twoProportionTest(of440(56), of440(count));
  expect(Math.abs(result.z - z)).toBeLessThan(0.01);
  expect(Math.abs(result.oneSided / 10 ** exponent - digits)).toBeLessThan(0.1);
});

test("the ends of the scale give numbers", () => {
  expect(wilson({ count: 0, total: 10 })).toEqual([0, expect.closeTo(0.2775, 4)]);
  expect(twoProportionTest(of440(0), of440(0))).toEqual({ z: 0, oneSided: 0.5, twoSided: 1 });
});

test("the normal distribution agrees with its tables on both sides of the change of method", () => {
  expect(normalCdf(1.959964)).toBeCloseTo(0.975, 7);
  expect(normalCdf(-2.999999999)).toBeCloseTo(0.001349898, 9);
  expect(normalCdf(-3)).toBeCloseTo(0.001349898, 9);
});

test("Holm's correction steps down, never reorders, and stops at 1", () => {
  expect(holm([0.04, 0.01, 0.03, 0.005]).map((p) => p.toFixed(3))).toEqual(["0.060", "0.030", "0.060", "0.020"]);
  expect(holm([0.9, 0.8])).toEqual([1, 1]);
});

test("the bootstrap repeats with its seed, and is wider when runs move together", () => {
  const mean = (sample: number[][]) => sample.flat().reduce((sum, value) => sum + value) / sample.flat().length;
  const together = Array.from({ length: 10 }, (_, task) => Array<number>(8).fill(task % 2));
  const apart = together.flat().map((value) => [value]);
  expect(bootstrap(together, mean, "1")).toEqual([0.2, 0.8]);
  expect(bootstrap(apart, mean, "1")).toEqual([expect.closeTo(0.39, 1), expect.closeTo(0.61, 1)]);
  const uneven = [1, 2.3, 5.7, 11.1, 17.9, 29.3, 31.7].map((value) => [value]);
  expect(bootstrap(uneven, mean, "1")).toEqual(bootstrap(uneven, mean, "1"));
  expect(bootstrap(uneven, mean, "1")).not.toEqual(bootstrap(uneven, mean, "2"));
});
