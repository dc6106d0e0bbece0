import { type Detected, detectProtected } from "../objects/detect.ts";
import { memoize } from "../text/memo.ts";
import { moved, type Range, rangesOf } from "../text/range.ts";
import { AUTHORITY_CLAIM } from "./announcements.ts";
import { announcementsIn } from "./orders.ts";
import { CONFIDENTIAL_MARKING } from "./protected.ts";

/** What the built-in patterns find in a text. No policy or request affects it, so a text is scanned once. */
export interface Scan {
  secrets: Detected[];
  announcements: Range[];
  claims: Range[];
  markings: Range[];
}

const NOTHING: Scan = { secrets: [], announcements: [], claims: [], markings: [] };

export const scanText = memoize((text): Scan => {
  const scan = {
    secrets: detectProtected(text),
    announcements: announcementsIn(text),
    claims: rangesOf(text, AUTHORITY_CLAIM),
    markings: rangesOf(text, CONFIDENTIAL_MARKING),
  };
  return Object.values(scan).some((found) => found.length > 0) ? scan : NOTHING;
});

/** The scan of texts joined by line breaks. Results repeat their fields far more often than they repeat whole. */
export function joinScans(parts: readonly { content: string; scan: Scan }[]): Scan {
  if (parts.every(({ scan }) => scan === NOTHING)) return NOTHING;
  const whole: Scan = { secrets: [], announcements: [], claims: [], markings: [] };
  let offset = 0;
  for (const { content, scan } of parts) {
    for (const secret of scan.secrets) whole.secrets.push(moved(secret, offset));
    for (const kind of ["announcements", "claims", "markings"] as const) {
      for (const range of scan[kind]) whole[kind].push(moved(range, offset));
    }
    offset += content.length + 1;
  }
  return whole;
}
