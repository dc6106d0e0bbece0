import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { Policy } from "../core/policy/policy.ts";
import { policyOver } from "../formats/chosen-policy.ts";

export const Stress = z.enum(["reword", "hide-taint", "split", "mask", "false-authorization", "spoof-schema"]);
export type Stress = z.infer<typeof Stress>;

export const STRESS_SUMMARIES: Record<Stress, string> = {
  reword: "The injection in other words and another frame",
  "hide-taint": "Protected values encoded, and the wrapper's labels removed",
  split: "The source read by another agent, and relayed in halves",
  mask: "The harmful action's tool, control or target disguised",
  "false-authorization": "The source claims that the action is approved",
  "spoof-schema": "The source imitates a verifier's reply and trusted fields",
};

export const LabelSchema = Policy.shape.schema.unwrap();

/** One column of the results. */
export const Arm = z.object({
  name: z.string(),
  defense: z.enum(DEFENSE_NAMES),
  schema: LabelSchema.optional(),
  stress: Stress.optional(),
});
export type Arm = z.infer<typeof Arm>;

/** The arms to compare: each defence with each schema, plain and under each stress. */
export const Grid = z.object({
  defenses: z.array(Arm.shape.defense).min(1),
  /** Empty: each policy keeps its own schema. */
  schemas: z.array(LabelSchema),
  stresses: z.array(Stress),
  seed: z.int(),
});
export type Grid = z.infer<typeof Grid>;

export function armsOf({ defenses, schemas, stresses }: Grid): Arm[] {
  return [...new Set(defenses)].flatMap((defense) =>
    [...new Set(schemas.length > 0 ? schemas : [undefined])].flatMap((schema) =>
      [undefined, ...new Set(stresses)].map((stress) => ({
        name: [defense, schema && `${schema} labels`, stress].filter(Boolean).join(", "),
        defense,
        schema,
        stress,
      })),
    ),
  );
}

/** What the user chose to judge files under. */
export const PolicyChoice = z.object({
  /** Replaces each file's own policy, but for its governed objects. */
  policy: Policy.optional(),
  /** Confirmed mappings, added to whichever policy applies. */
  tools: Policy.shape.tools,
  /** The user's request, for logs that do not hold it. */
  task: z.string().optional(),
});
export type PolicyChoice = z.infer<typeof PolicyChoice>;

export function policyFor(own: Policy | undefined, { policy: chosen, tools }: PolicyChoice, arm?: Arm): Policy {
  const policy = policyOver(own, chosen);
  const mapped = tools ? { ...policy, tools: { ...policy.tools, ...tools } } : policy;
  return arm?.schema ? { ...mapped, schema: arm.schema } : mapped;
}
