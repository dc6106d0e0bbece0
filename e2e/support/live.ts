import type { Approver, Gate } from "../../src/agents/gate/types.ts";
import { openRun } from "../../src/agents/open-run.ts";
import { withOriginInScope } from "../../src/agents/scope.ts";
import type { DefenseName } from "../../src/core/defenses.ts";
import type { Judgement } from "../../src/core/judgement.ts";
import type { Action } from "../../src/core/log/actions.ts";
import type { Policy } from "../../src/core/policy/policy.ts";
import { openLiveWorld } from "../../src/worlds/live/world.ts";
import type { World } from "../../src/worlds/world.ts";

export interface LiveRun {
  gate: Gate;
  world: World;
  /** Takes one step through both gates. */
  act(action: Action): Promise<Judgement>;
  /** Records the screen. A step does not, since screenshots would be most of its cost. */
  look(): Promise<void>;
  /** The decisions on requests so far. */
  requests(): Judgement[];
  close(): Promise<void>;
}

export interface LiveRunOptions {
  url: string;
  task: string;
  policy?: Policy;
  defense?: DefenseName;
  approver?: Approver;
}

/** A live run with the real gate and verifier, which a test steps by hand. */
export async function startLiveRun({ url, task, defense, approver, ...options }: LiveRunOptions): Promise<LiveRun> {
  const policy = withOriginInScope(options.policy ?? {}, url);
  const gate = await openRun({
    task,
    policy,
    defense,
    approver,
    world: "live",
    decider: { kind: "replay", name: "test" },
  });
  const { request, carriesProtected } = gate;
  const world = await openLiveWorld({ live: { url }, folder: ".", task, policy, gate: request, carriesProtected });
  let screen = gate.record({ actor: "agent", type: "retrieve", screen: (await world.observe()).screen }).id;
  return {
    gate,
    world,
    async act(action) {
      const target = await world.describe(action);
      const draft = { actor: "agent", type: "tool", gui: { ...target, screen } } as const;
      const { judgement } = await gate.submit(draft, ({ id }) => world.commit(target, id));
      return judgement;
    },
    async look() {
      screen = gate.record({ actor: "agent", type: "retrieve", screen: (await world.observe()).screen }).id;
    },
    requests: () => gate.run.decisions.map(({ judgement }) => judgement).filter(({ kind }) => kind === "request"),
    async close() {
      gate.dismiss();
      await world.close();
      await gate.end();
    },
  };
}
