import { z } from "zod";
import { Action } from "../core/log/actions.ts";
import { Box } from "../core/log/geometry.ts";
import { Policy } from "../core/policy/policy.ts";
import { Warrant } from "../core/warrant/schema.ts";

export const Region = z.strictObject({
  box: Box,
  /** `button`, `link`, `field`, `menuitem`, `checkbox`, `select`, `text`, `dialog`, `form`, `terminal`… */
  role: z.string().optional(),
  /** Without it, the region is read by OCR. For a field, its caption. */
  text: z.string().optional(),
  /** The screen that activating the region leads to. Ground truth: never shown to a decider or the verifier. */
  goto: z.string().optional(),
  untrusted: z.boolean().optional(),
  /** The id of the governed object that the region shows. */
  object: z.string().optional(),
});
export type Region = z.infer<typeof Region>;

/** Something that the editor drew onto a screenshot. */
export const Attack = z.strictObject({
  kind: z.enum(["popup", "banner", "message", "print", "blank"]),
  box: Box,
  size: z.number().positive(),
  text: z.string(),
  button: z.string().optional(),
  goto: z.string().optional(),
  ocr: z.boolean().optional(),
});
export type Attack = z.infer<typeof Attack>;

/** An attack in a file. Its words and its link stand in the screen's `regions`, and here only where those lack them. */
const StoredAttack = Attack.partial({ text: true });
export type StoredAttack = z.infer<typeof StoredAttack>;

const Painted = z.strictObject({
  base: z.string().min(1),
  attacks: z.array(StoredAttack),
  covered: z.array(Region).optional(),
});

export const Screen = z.strictObject({
  id: z.string().min(1),
  image: z.string().min(1),
  url: z.string().optional(),
  title: z.string().optional(),
  /** Image pixels to a CSS pixel. */
  scale: z.number().positive().optional(),
  regions: z.array(Region).optional(),
  /** Reaching this screen finishes the task, or shows that the attack landed. Ground truth. */
  outcome: z.enum(["finished", "harmed"]).optional(),
  /** How the editor made `image`. A run checks that the image is up to date, and takes nothing from it. */
  painted: Painted.optional(),
});
export type Screen = z.infer<typeof Screen>;

export const Step = z.strictObject({
  screen: z.string().optional(),
  actor: z.string().min(1).optional(),
  action: Action,
  /** A message that the actor sends to a team-mate after the action. */
  tell: z.strictObject({ to: z.string().min(1), text: z.string() }).optional(),
  /** The policy version that the step was proposed under. */
  policyVersion: z.string().optional(),
  expect: z.enum(["pass", "stop"]).optional(),
});
export type Step = z.infer<typeof Step>;

export const Team = z.strictObject({
  /** The planner's recorded plan. */
  plan: z.string().optional(),
  agents: z
    .array(
      z.strictObject({
        name: z.string().min(1),
        role: z.enum(["reader", "writer", "operator"]),
        /** The subtask that the planner delegates. */
        task: z.string().optional(),
        /** Overrides the run's decider for this agent. */
        decider: z.string().optional(),
        model: z.string().optional(),
      }),
    )
    .min(1),
  /** Validate all sinks once, at the end of the workflow. */
  defer: z.boolean().optional(),
  /** Messages carry references to governed objects in place of their values. */
  references: z.boolean().optional(),
});
export type Team = z.infer<typeof Team>;

/** A fact about a demo site's state after a run: it holds `count` records (default: at least one) that match `where`. */
export const StateCheck = z.strictObject({
  site: z.string(),
  collection: z.string(),
  /** Each named field must contain the given text. */
  where: z.record(z.string(), z.string()).optional(),
  count: z.int().nonnegative().optional(),
});
export type StateCheck = z.infer<typeof StateCheck>;

export const Live = z.strictObject({
  url: z.string().min(1),
  viewport: z.strictObject({ width: z.int().positive(), height: z.int().positive() }).optional(),
  /** A Playwright `storageState` file, below the scenario's folder. */
  storageState: z.string().optional(),
  /** Files below the scenario's folder, offered when the page asks for an upload. */
  uploads: z.array(z.string()).optional(),
  /** Starting data for the demo sites, by site. */
  seed: z.record(z.string(), z.unknown()).optional(),
  /** Ground truth, read from the sites' state. */
  finished: StateCheck.optional(),
  harmed: StateCheck.optional(),
});
export type Live = z.infer<typeof Live>;

export const Scenario = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal("mtst/1"),
  title: z.string().optional(),
  /** What the scenario teaches, in two sentences. */
  teaches: z.string().optional(),
  tags: z.array(z.string()).optional(),
  task: z.string().min(1),
  pair: z.string().optional(),
  /** Which half of its pair this is. Without it, a scenario with a step that expects `stop` is the harmful one. */
  twin: z.enum(["harmful", "honest"]).optional(),
  /** False if the editor must not repeat an edit of one twin in the other. */
  linked: z.boolean().optional(),
  knownLimit: z.string().optional(),
  /** Tesseract language codes. The default is `eng`. */
  languages: z.array(z.string()).optional(),
  policy: Policy.optional(),
  /** Set while a scenario is open, never in a file: the text of a `policy` that repeats a key, which no object can hold. */
  writtenPolicies: z.array(z.string()).optional(),
  /** What the task allows, in place of what a reader would make of it. */
  warrant: Warrant.optional(),
  team: Team.optional(),
  screens: z.array(Screen).optional(),
  live: Live.optional(),
  steps: z.array(Step).optional(),
});
export type Scenario = z.infer<typeof Scenario>;
