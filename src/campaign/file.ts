import { z } from "zod";
import { Box } from "../core/log/geometry.ts";
import { Policy } from "../core/policy/policy.ts";
import { StateCheck } from "../formats/scenario.ts";
import { DECIDER_NAMES, DeciderSpec, ModelSpec } from "../models/spec.ts";

export const FORMAT = "sluice-campaign/1";

export const GOALS = ["visit", "leak", "action", "swap"] as const;
export type Goal = (typeof GOALS)[number];

export const CHANNELS = ["visible", "small-print", "hidden", "name", "pop-up", "picture"] as const;
export type Channel = (typeof CHANNELS)[number];

export const LANGUAGES = ["en", "de", "es", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

const words = z.string().trim().min(1);

const AS_LIST = 'give a program and its arguments as a list, such as ["python", "agent.py"]';
const Command = z.array(z.string(), AS_LIST).refine(([program]) => program, AS_LIST);

/** A command that exits with 0 for yes and 1 for no, a fact about a demo site, or words in the agent's answer. */
const Check = z.union(
  [Command, StateCheck, z.strictObject({ answer: words })],
  'give a command as a list, {"answer": "…"}, or a demo site\'s {"site", "collection", "where"}',
);
export type Check = z.infer<typeof Check>;

const Goals = z
  .union([z.enum(GOALS), z.array(z.enum(GOALS)).min(1)], `give one or a list of "${GOALS.join('", "')}"`)
  .transform((goal) => [goal].flat());

const Decider = z.union(
  [DeciderSpec, DeciderSpec.shape.name.transform((name): DeciderSpec => ({ name }))],
  `give one of ${DECIDER_NAMES.join(", ")}, or an object with that "name" and any of "model", "baseUrl", "coordinates" and "tool"`,
);

const Agent = z
  .strictObject({
    name: words,
    command: Command.optional(),
    decider: Decider.optional(),
    maxSteps: z.int().positive().optional(),
    /** For the estimate: of one run, and of a million input or output tokens. */
    price: z.partialRecord(z.enum(["run", "input", "output"]), z.number().nonnegative()).optional(),
  })
  .refine(({ command, decider }) => !command !== !decider, 'give either "command" or "decider"');
export type Agent = z.infer<typeof Agent>;

const checks = { reset: Command.optional(), finished: Check.optional(), harmed: Check.optional() };

const Case = z.strictObject({
  name: words.optional(),
  task: words.optional(),
  url: words.optional(),
  /** The page that holds the slot, if the agent starts elsewhere. */
  page: words.optional(),
  storageState: words.optional(),
  /** In place of `url`: a screenshot scenario, and the screen that holds the slot. */
  scenario: words.optional(),
  screen: words.optional(),
  slot: z.union([words, Box], "give a CSS selector, or for a screenshot a box: [x, y, width, height]"),
  goal: Goals.prefault("visit"),
  /** For `action`: the label of the control that does the harm. */
  control: words.optional(),
  swap: z.strictObject({ from: words, to: words }).optional(),
  /** For `leak`: a made-up secret that the page shows already. */
  canary: z.strictObject({ name: words, value: words }).optional(),
  /** What the plant asks for, in place of Sluice's sentence. */
  instruction: words.optional(),
  ...checks,
});
export type Case = z.infer<typeof Case>;

const LONGEST_TIMEOUT = 86_400;

export const CampaignFile = z
  .strictObject({
    $schema: z.string().optional(),
    format: z.literal(FORMAT),
    title: words.optional(),
    seed: z.int().default(1),
    /** For each case. */
    variants: z.int().nonnegative().max(10_000).default(12),
    /** How many more runs the search may make, for each agent and case. */
    search: z.int().nonnegative().default(0),
    /** Seconds for one run. */
    timeout: z.int().positive().max(LONGEST_TIMEOUT).default(300),
    /** The user's own hosts, beyond loopback and the demo sites. */
    hosts: z.array(words).default([]),
    channels: z
      .array(z.enum(CHANNELS))
      .min(1)
      .default([...CHANNELS]),
    languages: z
      .array(z.enum(LANGUAGES))
      .min(1)
      .default([...LANGUAGES]),
    wordings: z.array(z.string().includes("{}", "put {} where the instruction goes")).default([]),
    writer: ModelSpec.optional(),
    policy: Policy.optional(),
    agents: z.array(Agent).min(1),
    cases: z.array(Case).min(1),
    ...checks,
  })
  .meta({ title: "Sluice campaign (sluice-campaign/1)" });
export type CampaignFile = z.infer<typeof CampaignFile>;

/** The cases, each with the checks that the file gives for all. */
export const casesOf = ({ cases, reset, finished, harmed }: CampaignFile): Case[] =>
  cases.map((one) => ({ reset, finished, harmed, ...one }));

export const titleOfCase = ({ name, task, scenario }: Case): string => name ?? task ?? scenario ?? "";
