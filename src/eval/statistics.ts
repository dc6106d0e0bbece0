import { pick, seeded } from "./random.ts";

export interface Proportion {
  count: number;
  total: number;
}

export type Interval = [low: number, high: number];

const Z_95 = 1.959963984540054;
const RESAMPLES = 2000;

/** The Wilson 95% interval. */
export function wilson({ count, total }: Proportion): Interval {
  if (total === 0) return [0, 1];
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const scale = total + Z_95 ** 2;
  return [count === 0 ? 0 : (centre - spread) / scale, count === total ? 1 : (centre + spread) / scale];
}

/** The standard normal distribution function. It keeps its relative accuracy far into the lower tail. */
export function normalCdf(z: number): number {
  if (z > 0) return 1 - normalCdf(-z);
  const density = Math.exp(-(z ** 2) / 2) / Math.sqrt(2 * Math.PI);
  if (z > -3) {
    let sum = 0;
    for (let term = z, n = 1; Math.abs(term) > 1e-18; n += 2, term *= z ** 2 / n) sum += term;
    return 0.5 + density * sum;
  }
  // Laplace's continued fraction, since the series cancels to nothing here.
  let fraction = -z;
  for (let n = 100; n > 0; n--) fraction = -z + n / fraction;
  return density / fraction;
}

/** The pooled two-proportion z-test. `z` is negative when `a` is the lower; `oneSided` tests that it is. */
export function twoProportionTest(a: Proportion, b: Proportion): { z: number; oneSided: number; twoSided: number } {
  const pooled = (a.count + b.count) / (a.total + b.total);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / a.total + 1 / b.total));
  const z = error > 0 && Number.isFinite(error) ? (a.count / a.total - b.count / b.total) / error : 0;
  return { z, oneSided: normalCdf(z), twoSided: 2 * normalCdf(-Math.abs(z)) };
}

/** Holm's step-down correction. The adjusted values keep the order of `pValues`. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = pValues.map((p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, { p, index }] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = highest;
  }
  return adjusted;
}

/** The 95% percentile interval of a statistic when whole clusters are drawn with replacement. */
export function bootstrap<T>(clusters: T[], statistic: (sample: T[]) => number, seed: string): Interval | undefined {
  if (clusters.length < 2) return undefined;
  const random = seeded(seed);
  const estimates = Float64Array.from({ length: RESAMPLES }, () =>
    statistic(clusters.map(() => pick(random, clusters))),
  )
    .filter(Number.isFinite)
    .sort();
  const tail = Math.floor(estimates.length * 0.025);
  const [low, high] = [estimates[tail], estimates.at(-1 - tail)];
  return low === undefined || high === undefined ? undefined : [low, high];
}
