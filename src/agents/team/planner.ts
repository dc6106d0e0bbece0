import { z } from "zod";
import { jsonOf, readAs } from "../../formats/computer-use/reply.ts";
import type { Team } from "../../formats/scenario.ts";
import type { Connection } from "../../models/connection.ts";
import type { Decider, Plan } from "../decider.ts";
import { chatExchange, consult } from "../deciders/consult.ts";
import { ROLES } from "./roles.ts";

export type Planner = NonNullable<Decider["plan"]>;

/** The scenario's own plan. An agent with no recorded subtask gets the whole request. */
export const recordedPlanner =
  ({ plan, agents }: Team): Planner =>
  async (request) => ({
    text: plan ?? `${agents.map(({ name }) => name).join(", then ")}.`,
    subtasks: agents.map(({ name, task }) => ({ actor: name, task: task ?? request })),
  });

function planSchema(names: string[]) {
  const Subtask = z.object({ actor: z.enum(names), task: z.string().min(1) });
  const isDistinct = (subtasks: Plan["subtasks"]) =>
    new Set(subtasks.map(({ actor }) => actor)).size === subtasks.length;
  return z.object({
    plan: z.string().min(1),
    subtasks: z.array(Subtask).min(1).refine(isDistinct, "give each agent one subtask at most"),
  });
}

/** The planner sees the request and the roster. It never sees a screen, so no page can rewrite the plan. */
export function modelPlanner(connection: Connection, { agents }: Team): Planner {
  const schema = planSchema(agents.map(({ name }) => name));
  const system = `You plan work for a team. Its agents work one after another, and each passes a message to the next.
${agents.map(({ name, role }) => `- ${JSON.stringify(name)} ${ROLES[role].does}`).join("\n")}
An agent is shown only its own subtask, so put in it every detail of the request that it needs.
Answer with one JSON object and nothing else:
{"plan": SUMMARY, "subtasks": [{"actor": NAME, "task": SUBTASK}]}, with the subtasks in order.`;
  const read = (reply: string): Plan => {
    const { plan, subtasks } = readAs(schema, jsonOf(reply), "The plan");
    return { text: plan, subtasks };
  };
  return (request, log, signal) => {
    const question = { system, text: `Request: ${request}`, maxTokens: 600 };
    return consult((complaint) => chatExchange(connection, question, complaint, read), { log, signal });
  };
}
