import type { Judgement } from "../../../core/judgement.ts";
import type { Action } from "../../../core/log/actions.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import { Verifier } from "../../../core/verifier.ts";
import type { World } from "../../world.ts";

/** Takes steps on a world behind a verifier, and commits those that it lets through. */
export async function play(world: World, task: string, actions: Action[], policy?: Policy): Promise<Judgement[]> {
  const verifier = new Verifier(policy);
  let last = "root";
  verifier.add({ id: last, actor: "user", type: "root", output: task });
  for (const [index, action] of actions.entries()) {
    const { screen } = await world.observe();
    const seen = `seen${index}`;
    verifier.add({ id: seen, actor: "agent", type: "retrieve", parents: [last], screen });
    const target = await world.describe(action);
    last = `step${index}`;
    const judgement = verifier.add({
      id: last,
      actor: "agent",
      type: "tool",
      parents: [seen],
      gui: { ...target, screen: seen },
    });
    if (judgement?.decision === "executed" || judgement?.decision === "released") await world.commit(target, last);
  }
  return verifier.judgements();
}
