import { type Fields, shortName } from "../fields.ts";
import type { Recognised } from "../recognise.ts";

/** Each sample of an Inspect evaluation is a log. What the file lacks of them is reported after them. */
export function samplesOf({ eval: about, status = "started" }: Fields, samples: Fields[]): Recognised[] {
  const logs = samples.map((sample): Recognised => ({ format: "inspect", document: { eval: about, sample } }));
  if (samples.length === 0) return [{ document: {}, unread: ["This Inspect log holds no samples."] }];
  const missing = `The evaluation's status is "${shortName(status)}", so samples may be missing.`;
  return status === "success" ? logs : [...logs, { document: {}, unread: [missing] }];
}
