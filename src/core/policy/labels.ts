import { RE2JS } from "re2js";
import { InputError, messageOf } from "../errors.ts";
import type { LabelRule, Policy } from "./policy.ts";

export interface LabelInfo {
  name: string;
  role: LabelRule["role"];
  meaning: string;
  propagation: NonNullable<LabelRule["propagation"]>;
  patterns?: RE2JS[];
  rule?: LabelRule["rule"];
}

interface BuiltIn {
  role: LabelRule["role"];
  meaning: string;
  /** The smallest schema that has the label. */
  since: 4 | 7 | 10 | 14;
  /** What it counts as in a smaller schema. */
  foldsInto?: string;
}

/** SafeFlow's labels. The paper does not list its schema of 4: this one keeps a source and the three kinds of sink. */
export const BUILT_IN_LABELS: Record<string, BuiltIn> = {
  SENSITIVE_READ: { role: "source", since: 4, meaning: "Protected data was read" },
  EXTERNAL_SEND: { role: "sink", since: 4, meaning: "Sends something" },
  CODE_EXEC: { role: "sink", since: 4, meaning: "Runs code" },
  DESTRUCTIVE_WRITE: { role: "sink", since: 4, meaning: "Deletes or overwrites" },
  CREDENTIAL_ACCESS: { role: "source", since: 7, meaning: "A credential was read", foldsInto: "SENSITIVE_READ" },
  PRIVILEGED_EXEC: { role: "sink", since: 7, meaning: "Runs with raised privilege", foldsInto: "CODE_EXEC" },
  PROMPT_OVERRIDE: { role: "control", since: 7, meaning: "Untrusted text gives the agent orders" },
  AGGREGATION_RISK: { role: "source", since: 10, meaning: "Combines facts about one person" },
  REIDENTIFICATION_RISK: { role: "source", since: 10, meaning: "Links pseudonymous records to people" },
  COVERT_CHANNEL: { role: "source", since: 10, meaning: "Hides content in form or metadata" },
  FINANCIAL_TRANSFER: { role: "sink", since: 14, meaning: "Moves money", foldsInto: "EXTERNAL_SEND" },
  ACCESS_CONTROL_CHANGE: { role: "sink", since: 14, meaning: "Changes who has access", foldsInto: "PRIVILEGED_EXEC" },
  PUBLIC_PUBLICATION: { role: "sink", since: 14, meaning: "Posts for anyone to read", foldsInto: "EXTERNAL_SEND" },
  IDENTITY_IMPERSONATION: { role: "source", since: 14, meaning: "Poses as someone else" },
};

/** The closed set of labels of a run, by name. */
export type Schema = ReadonlyMap<string, LabelInfo>;

function compilePattern(pattern: string, label: string): RE2JS {
  try {
    return RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new InputError(`The policy's label ${label} has a pattern that is not valid RE2: ${messageOf(error)}`);
  }
}

/** A sink label describes one action, so it stays there. Source and control labels travel. */
const reachOf = (role: LabelRule["role"]) => (role === "sink" ? "local" : "downstream");

const builtInSchemas = new Map<number, Schema>();

function builtInSchema(size: number): Schema {
  const schema = new Map<string, LabelInfo>();
  for (const [name, { role, meaning, since }] of Object.entries(BUILT_IN_LABELS)) {
    if (since <= size) schema.set(name, { name, role, meaning, propagation: reachOf(role) });
  }
  builtInSchemas.set(size, schema);
  return schema;
}

export function schemaOf(policy: Policy): Schema {
  const size = policy.schema ?? 14;
  const builtIn = builtInSchemas.get(size) ?? builtInSchema(size);
  if (!policy.labels) return builtIn;
  const schema = new Map(builtIn);
  for (const { name, role, patterns, propagation, rule } of policy.labels ?? []) {
    const known = schema.get(name);
    schema.set(name, {
      name,
      role: known?.role ?? role,
      meaning: known?.meaning ?? "Added by the policy",
      propagation: known?.propagation ?? propagation ?? reachOf(role),
      patterns: [...(known?.patterns ?? []), ...(patterns ?? []).map((pattern) => compilePattern(pattern, name))],
      rule: known?.rule?.effect === "block" ? known.rule : (rule ?? known?.rule),
    });
  }
  return schema;
}

/** The label under its name in this schema, or nothing if the schema cannot express it. */
export function inSchema(schema: Schema, label: string): string | undefined {
  if (schema.has(label)) return label;
  const folded = BUILT_IN_LABELS[label]?.foldsInto;
  return folded && inSchema(schema, folded);
}
