import { z } from "zod";
import { DEFENSE_NAMES } from "./defenses.ts";
import { InputError, parseAs } from "./errors.ts";
import type { Analysis } from "./judgement.ts";
import type { SluiceEvent } from "./log/events.ts";
import { checkPolicy } from "./policy/lint.ts";
import type { Policy } from "./policy/policy.ts";
import { Verifier as TrustingVerifier, type VerifyOptions } from "./verifier.ts";
import { parseWarrants } from "./warrant/written.ts";

const Options = z.object({
  reader: z.undefined('a model is asked only by `verify` from "sluice", which then returns a promise').optional(),
  defense: z.enum(DEFENSE_NAMES).optional(),
  deferred: z.boolean().optional(),
  terse: z.boolean().optional(),
  warrant: z
    .unknown()
    .transform((given) => (given === undefined ? given : parseWarrants(given)))
    .optional(),
});

/** The verifier as the package exports it. No file reader has checked its policy, and a misspelt rule must not pass. */
export class Verifier extends TrustingVerifier {
  constructor(policy: Policy = {}, options: VerifyOptions = {}) {
    super(checkPolicy(policy), parseAs(Options, options, "The set of options"));
  }
}

/** Judges a whole log. A recording is judged to its end, also after a stop. */
export function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions): Analysis {
  if (!Array.isArray(events)) throw new InputError("Give a list of events, such as a trace's `events`.");
  const verifier = new Verifier(policy, options);
  for (const event of events) verifier.add(event);
  return verifier.analysis();
}
