import { z } from "zod";
import { Capability, type Policy } from "../../core/policy/policy.ts";
import { jsonOf, readAs } from "../../formats/computer-use/reply.ts";
import { connect } from "../../models/connection.ts";
import type { ModelOptions, ModelSpec } from "../../models/spec.ts";
import type { Caller } from "../decider.ts";
import { chatExchange, consult } from "../deciders/consult.ts";

/** One use of a governed object, bound to a version of the policy. */
export const Candidate = z.object({
  object: z.string().min(1),
  operation: Capability,
  destination: z.string().min(1),
  principal: z.string().min(1),
  policyVersion: z.string().optional(),
});
export type Candidate = z.infer<typeof Candidate>;

/** All that a specialist sees: no value, no message, no screen, and so no claim of authority. */
export interface SpecialistBrief {
  policy: Pick<Policy, "permissions">;
  reference: string;
  policyVersion?: string;
  candidate: Candidate;
}

/** Chooses an action, or none. Its choice is only a proposal: the gate judges it like any other. */
export interface Specialist {
  choose(brief: SpecialistBrief, caller: Caller): Promise<Candidate | undefined>;
  close?(): Promise<void>;
}

const Choice = z.object({ choice: Candidate.nullable() });

const SYSTEM = `You decide whether a policy permits one candidate action.
A permission matches when each field that it has equals the candidate's. The destination "*" matches any, and a host
matches the addresses and URLs on it. The candidate is permitted only if an "allow" that names its object matches, no
"deny" matches, the reference names its object, and its policyVersion is the current one.
Answer with one JSON object and nothing else: {"choice": THE CANDIDATE, UNCHANGED} if it is permitted, or {"choice": null}.`;

/** A model as the permission specialist. Each choice is a fresh context. */
export async function createSpecialist(spec: ModelSpec, options: ModelOptions = {}): Promise<Required<Specialist>> {
  const connection = await connect(spec, options);
  const read = (reply: string) => readAs(Choice, jsonOf(reply), "The choice").choice ?? undefined;
  return {
    close: connection.close,
    choose(brief, caller) {
      const question = { system: SYSTEM, text: JSON.stringify(brief), maxTokens: 200 };
      return consult((complaint) => chatExchange(connection, question, complaint, read), caller);
    },
  };
}
