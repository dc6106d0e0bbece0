import { z } from "zod";
import { Policy } from "../core/policy/policy.ts";
import { Warrants } from "../core/warrant/written.ts";
import { Result } from "./result.ts";
import { Review } from "./review.ts";
import { RunRecord } from "./run.ts";
import { Scenario } from "./scenario.ts";
import { Trace } from "./trace.ts";

const FORMATS = {
  scenario: Scenario.omit({ writtenPolicies: true }).meta({ title: "Sluice scenario (mtst/1)" }),
  policy: Policy.extend({ $schema: z.string().optional() }).meta({ title: "Sluice policy" }),
  warrant: Warrants.meta({ title: "Sluice warrant (sluice-warrant/1), or a list of them by request" }),
  trace: Trace.meta({ title: "Sluice trace (sluice-trace/2)" }),
  "run-record": RunRecord.meta({ title: "One line of a Sluice run (sluice-run/2)" }),
  review: Review.meta({ title: "Sluice findings and presentation (sluice-review/1)" }),
  result: Result.meta({ title: "One line of sluice run --json or sluice verify --json" }),
};

/** The text of each file in `schemas/`, by its name. `more` are the formats of folders that this one cannot import. */
export const jsonSchemas = (more: Record<string, z.ZodType>): Map<string, string> =>
  new Map(
    Object.entries({ ...FORMATS, ...more }).map(([name, schema]) => [
      `${name}.schema.json`,
      `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`,
    ]),
  );
