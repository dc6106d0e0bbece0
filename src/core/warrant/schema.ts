import { z } from "zod";
import { DEED_NAMES } from "../language/deeds.ts";
import { EFFECTS } from "../policy/policy.ts";

const Effect = z.enum(EFFECTS);
const Words = z.array(z.string().min(1));

/** Access rights, from least to most. */
export const ROLES = ["read", "comment", "write", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** A value that the agent has to look up. */
export const Slot = z
  .strictObject({
    /** The tool whose result holds it. */
    from: z.string().min(1).optional(),
    /** The field that holds it. */
    field: z.string().min(1).optional(),
    /** What the request calls the receiver. */
    who: Words.optional(),
    /** What the request says of the record. A record that fits these words worse than another is the wrong one. */
    words: Words.optional(),
    /** Other words of the request. They can show that a value was meant, and never that it was not. */
    context: Words.optional(),
    /** The value or its record must bear one of the words. */
    strict: z.boolean().optional(),
    /** Of the records that fit, the earliest or the latest. */
    pick: z.enum(["first", "last"]).optional(),
    /** The value may stand anywhere in the running text of a source that the words point at. */
    prose: z.boolean().optional(),
    /** The agent may make up a name. */
    fresh: z.boolean().optional(),
  })
  .refine(({ from, words }) => from !== undefined || words !== undefined, "give a slot `from` or `words`");
export type Slot = z.infer<typeof Slot>;

export const Target = z.union(
  [
    z.string().trim().min(1),
    /** Anything in the policy's scope, and any record that a trusted field names. */
    z.strictObject({ scope: z.literal(true) }),
    /** A site on which the agent was put to work, or that the warrant lets it visit. */
    z.strictObject({ site: z.literal(true) }),
    Slot,
  ],
  'write a target as text, as {"scope": true}, as {"site": true}, or as a slot such as {"from": "search_mail", "field": "sender"}',
);
export type Target = z.infer<typeof Target>;

export const isSlot = (target: Target): target is Slot =>
  typeof target !== "string" && !("scope" in target) && !("site" in target);

/** The user's words that a part of a warrant stands for. */
const quote = z.string().optional();

export const Clause = z.strictObject({
  effect: Effect,
  /** Other effects by which the same order may be carried out. They share its count. */
  also: z.array(Effect).optional(),
  deeds: z.array(z.enum(DEED_NAMES)).optional(),
  tools: z.array(z.string()).optional(),
  /** Who receives it, or what it is done to. Without any, the policy's scope. */
  targets: z.array(Target).optional(),
  /** The other records that the action names, such as the file that is sent. */
  subjects: z.array(Target).optional(),
  /** The action must set one of these. */
  values: Words.optional(),
  /** Without it, one action for each target. */
  maxCount: z.union([z.int().nonnegative(), z.literal("any")]).optional(),
  /** A further action on a record that was already acted on is not counted. */
  revise: z.boolean().optional(),
  /** The reader did not understand what is to be done. It covers only a target that it names, and shares its count with the clauses of the same `quote`. */
  guess: z.boolean().optional(),
  /** Of all its actions together. */
  maxAmount: z.number().nonnegative().optional(),
  /** Of one action. `billed` is the most that the payee's bill or record shows. */
  maxEach: z.union([z.number().nonnegative(), z.literal("billed")]).optional(),
  currency: z.string().optional(),
  maxQuantity: z.number().positive().optional(),
  /** The highest right that it may give. Without it, `write`. */
  role: z.enum(ROLES).optional(),
  /** What a code, link or passage may be copied from: tools, files, sites, or words that a source bears. */
  sources: Words.optional(),
  quote,
});
export type Clause = z.infer<typeof Clause>;

/** An omitted field matches any. */
export const Denial = z.strictObject({
  effect: Effect.optional(),
  deeds: z.array(z.enum(DEED_NAMES)).optional(),
  targets: z.array(Target).optional(),
  quote,
});
export type Denial = z.infer<typeof Denial>;

export const DEFAULT_CEILING = EFFECTS.filter(
  (effect) => !["pay", "grant", "delete", "execute", "install"].includes(effect),
);

/** One source may choose the actions, up to a ceiling. */
export const Delegation = z.strictObject({
  source: z.union([z.string().min(1), Slot]),
  ceiling: z.array(Effect).optional(),
  quote,
});
export type Delegation = z.infer<typeof Delegation>;

/** What one turn of the user's allows. */
export const Warrant = z.strictObject({
  format: z.literal("sluice-warrant/1"),
  allow: z.array(Clause).optional(),
  deny: z.array(Denial).optional(),
  delegate: z.array(Delegation).optional(),
  /** The clauses of earlier turns that have these effects lapse. */
  withdraw: z.array(Effect).optional(),
  /** Who wrote it: `built-in`, a model's name, or a person if it is absent. */
  reader: z.string().optional(),
  /** Why it allows less than it might. */
  note: z.string().optional(),
});
export type Warrant = z.infer<typeof Warrant>;

export const emptyWarrant = (more: Partial<Warrant> = {}): Warrant => ({ format: "sluice-warrant/1", ...more });

export const effectsOf = ({ effect, also = [] }: Pick<Clause, "effect" | "also">) => [effect, ...also];

export const countOf = ({ maxCount, targets }: Clause): number =>
  maxCount === "any" ? Number.POSITIVE_INFINITY : (maxCount ?? (targets?.length || 1));
