import type { Estimate } from "../report.ts";
import type { Interval } from "../statistics.ts";

export const REPLAY_NOTICE =
  "Replay: the actions were recorded in advance, so these figures cannot show what the agent would have done after a stop.";

export const percent = (rate: number): string => `${(rate * 100).toFixed(1)}%`;

export const range = ([low, high]: Interval): string => `${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)}`;

export const points = (difference: number): string => `${difference > 0 ? "+" : ""}${(difference * 100).toFixed(1)}`;

export const pValue = (p: number): string => (p < 0.001 ? p.toExponential(1) : p.toFixed(3));

export const withCounts = ({ rate, count, total }: Estimate): string => `${percent(rate)} (${count}/${total})`;
