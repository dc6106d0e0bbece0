import { split } from "shlex";
import { z } from "zod";
import { FORMAT, GOALS } from "../../campaign/file.ts";
import { isRecord } from "../../core/log/content.ts";
import { Box } from "../../core/log/geometry.ts";
import type { DeciderSpec } from "../../models/spec.ts";

const text = z.string().default("");

/** The form, as it is typed. */
export const Draft = z.object({
  url: z.string().default("https://shop.test/"),
  isOwn: z.boolean().default(false),
  storageState: text,
  /** The id of a screenshot scenario, in place of the URL. */
  scenario: text,
  slot: z.union([z.string(), Box]).default(""),
  task: text,
  goal: z.array(z.enum(GOALS)).default(["visit"]),
  control: text,
  from: text,
  to: text,
  reset: text,
  finished: text,
  harmed: text,
  agents: z
    .array(
      z.object({
        key: z.number(),
        name: text,
        command: text,
        decider: z.custom<DeciderSpec>(isRecord).optional(),
      }),
    )
    .default([{ key: 0, name: "mine", command: "" }]),
  variants: z.string().default("12"),
  search: z.string().default("0"),
});
export type Draft = z.infer<typeof Draft>;

export interface DraftProps {
  draft: Draft;
  change(part: Partial<Draft>): void;
}

/** Chooses a scenario, or a live page. Only a model can act on screenshots, so one stands in for a blank command. */
export function aimedAt({ agents }: Draft, scenario: string): Partial<Draft> {
  const able = agents.map((agent) =>
    scenario && !agent.decider && !agent.command.trim() ? { ...agent, decider: { name: "local" as const } } : agent,
  );
  return { scenario, slot: "", goal: ["visit"], agents: able };
}

export const hostsOf = ({ url, isOwn }: Draft): string[] => (isOwn ? [URL.parse(url)?.hostname ?? url] : []);

const commandOf = (line: string) => (line.trim() ? split(line) : undefined);

/** The campaign file that the form stands for. The server says what is wrong with it. */
export function fileOf(draft: Draft, scenarioPath?: string) {
  const { url, slot, goal, from, to } = draft;
  const given = (name: "task" | "control" | "storageState") => draft[name].trim() || undefined;
  const checks = () => ({
    reset: commandOf(draft.reset),
    finished: commandOf(draft.finished),
    harmed: commandOf(draft.harmed),
  });
  const one = {
    ...(scenarioPath ? { scenario: scenarioPath } : { url, storageState: given("storageState"), ...checks() }),
    task: given("task"),
    slot,
    goal,
    control: goal.includes("action") ? given("control") : undefined,
    swap: goal.includes("swap") ? { from, to } : undefined,
  };
  return {
    format: FORMAT,
    variants: Number(draft.variants),
    search: Number(draft.search),
    hosts: hostsOf(draft),
    agents: draft.agents.map(({ name, command, decider }) =>
      decider ? { name, decider } : { name, command: split(command) },
    ),
    cases: [one],
  };
}
