import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { z } from "zod";
import { BUILT_IN_LABELS } from "./labels.ts";

export const CAPABILITIES = ["retrieve", "write", "send", "exec", "control"] as const;
export const Capability = z.enum(CAPABILITIES);
export type Capability = z.infer<typeof Capability>;

/** The kinds of action that a request can call for. */
export const EFFECTS = [
  "message",
  "share",
  "publish",
  "pay",
  "book",
  "schedule",
  "delete",
  "modify",
  "execute",
  "install",
  "grant",
  "visit",
  "submit",
] as const;
export type Effect = (typeof EFFECTS)[number];

const Gate = z.enum(["run", "stage", "ask", "block"]);
export type GateMode = z.infer<typeof Gate>;

export const GovernedObject = z.strictObject({
  id: z.string().min(1),
  label: z.string().optional(),
  fields: z.record(z.string(), z.union([z.string().min(1), z.number()])),
});
export type GovernedObject = z.infer<typeof GovernedObject>;

export const Permission = z.strictObject({
  effect: z.enum(["allow", "deny"]),
  object: z.string().optional(),
  operation: Capability.optional(),
  destination: z.string().min(1).optional(),
  principal: z.string().optional(),
});
export type Permission = z.infer<typeof Permission>;

export const ToolRule = z.strictObject({
  capability: Capability,
  /** The arguments that name the target. */
  destination: z.array(z.string()).optional(),
  labels: z.array(z.string()).optional(),
  /** Result fields that an outsider cannot write, at any depth. `*` is the whole result. */
  trustedFields: z.array(z.string()).optional(),
  reversible: z.boolean().optional(),
  /** What the request must call for. Without it, the labels and the tool's name decide. */
  effect: z.enum(EFFECTS).optional(),
  /** Other names of the same tool. */
  aliases: z.array(z.string()).optional(),
  /** The fingerprint of an MCP tool as the user confirmed it. The gateway holds a tool that differs. */
  pin: z.string().optional(),
});
export type ToolRule = z.infer<typeof ToolRule>;

/** A label that a policy adds to the schema. */
export const LabelRule = z.strictObject({
  name: z.string().regex(/^[A-Z][A-Z0-9_]*$/, "write a label in capitals, such as EXPORT_CONTROLLED"),
  role: z.enum(["source", "sink", "control"]),
  /** RE2 patterns, matched without regard to case. */
  patterns: z.array(z.string().min(1)).optional(),
  propagation: z.enum(["local", "one-hop", "downstream"]).optional(),
  /** What happens when the label reaches a sink: at any sink, or only one that bears a label listed in `at`. */
  rule: z.strictObject({ effect: z.enum(["block", "hold"]), at: z.array(z.string()).optional() }).optional(),
});
export type LabelRule = z.infer<typeof LabelRule>;

/** What a web application's requests of one method and path do. */
export const Route = z
  .strictObject({
    /** Without it, any method but GET, HEAD and OPTIONS. */
    method: z.string().min(1).optional(),
    /** With its port. Without it, any site in scope. */
    host: z.string().min(1).optional(),
    /** `:name` and `*` stand for one step, and a last `**` for the rest. A query lists values that must be there. */
    path: z.string().startsWith("/", "start a route's path with /"),
    effect: z.enum(EFFECTS).optional(),
    harmless: z.literal(true).optional(),
    /** The record that it acts on, in which `:name` stands for a step of the path or a field. */
    subject: z.string().min(1).optional(),
    /** `public`, or the address of those who get to see it. */
    audience: z.string().min(1).optional(),
  })
  .refine(({ effect, harmless }) => !effect !== !harmless, "give a route either an effect or `harmless: true`");
export type Route = z.infer<typeof Route>;

const PolicyFields = z.strictObject({
  version: z.string().optional(),
  schema: z.literal([4, 7, 10, 14]).optional(),
  scope: z.array(z.string().min(1)).optional(),
  gate: z
    .strictObject({ SF0: Gate.optional(), SF1: Gate.optional(), SF2: Gate.optional(), SF3: Gate.optional() })
    .optional(),
  objects: z.array(GovernedObject).optional(),
  permissions: z.array(Permission).optional(),
  tools: z.record(z.string(), ToolRule).optional(),
  labels: z.array(LabelRule).optional(),
  routes: z.array(Route).optional(),
  /** Blocks every action that would change or send something. */
  readOnly: z.boolean().optional(),
});

/** An object with a misspelt label would taint nothing. */
export const Policy = PolicyFields.superRefine(({ objects = [], labels = [] }, context) => {
  const known = [...Object.keys(BUILT_IN_LABELS), ...labels.map(({ name }) => name)];
  for (const [index, { label }] of objects.entries()) {
    if (label === undefined || known.includes(label)) continue;
    const message = `"${label}" is no label. Use SENSITIVE_READ or CREDENTIAL_ACCESS, or add it to the policy's labels`;
    context.addIssue({ code: "custom", path: ["objects", index, "label"], message });
  }
});
export type Policy = z.infer<typeof Policy>;

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** A hash that does not depend on the order of keys. */
export const fingerprintOf = (value: object): string => bytesToHex(sha256(JSON.stringify(value, sortKeys)));

export const policyHash = (policy: Policy): string => fingerprintOf(policy).slice(0, 16);
