import { InputError, parseAs } from "../../core/errors.ts";
import type { Judgement } from "../../core/judgement.ts";
import { isRecord } from "../../core/log/content.ts";
import { Policy } from "../../core/policy/policy.ts";
import type { Run } from "../../formats/run.ts";
import { SOLE_AGENT } from "../gate/lineage.ts";
import { loggable } from "../gate/loggable.ts";
import type { Gate } from "../gate/types.ts";
import { type GuardAgentOptions, openOwnRun } from "../own-run.ts";
import type { ObjectProposal, ObjectResult } from "../team/object-workflow.ts";

/** What a wrapped tool throws instead of running. The message is fit to hand to the model. */
export class ActionStopped extends Error {
  override name = "ActionStopped";
  readonly judgement: Judgement;

  constructor(judgement: Judgement) {
    const { decision, summary, reason = "The run is being stopped." } = judgement;
    super(`Not executed (${decision}): ${summary}. ${reason}`);
    this.judgement = judgement;
  }
}

/** A tool takes its arguments as one object. What follows, such as a framework's context, passes through unjudged. */
export type Tool = (...parameters: never[]) => unknown;
export type Guarded<Tools extends Record<string, Tool>> = {
  [Name in keyof Tools]: (...parameters: Parameters<Tools[Name]>) => Promise<Awaited<ReturnType<Tools[Name]>>>;
};

export interface GuardedAgent {
  /** The run so far. */
  readonly run: Run;
  /** The same tools behind the gate. Give each agent of a team its own `actor`. */
  wrap<Tools extends Record<string, Tool>>(tools: Tools, actor?: string): Guarded<Tools>;
  /** Logs a message between two actors, so that what one has read taints the other. */
  tell(from: string, to: string, text: string): void;
  /** Logs a further request from the user. It carries the user's authority, so pass nothing else. Calls wait until it is read. */
  followUp(request: string): void;
  /** Uses a governed object that several actors hold in pieces, without any model copying it. */
  proposeObject<T>(proposal: ObjectProposal<T>): Promise<ObjectResult<T>>;
  setPolicy(policy: Policy): void;
  end(): Promise<Run>;
}

function guardTool(gate: Gate, actor: string, name: string, tool: Tool) {
  return async (args: unknown = {}, ...rest: unknown[]): Promise<unknown> => {
    if (!isRecord(args)) throw new InputError(`Call ${name} with one object of named arguments.`);
    let result: unknown;
    const submission = await gate.submit({ actor, type: "tool", tool: name, args }, async (released) => {
      result = await Reflect.apply(tool, undefined, [released.args, ...rest]);
      return loggable(result, `The result of ${name}`);
    });
    if (!submission.committed) throw new ActionStopped(submission.judgement);
    return result;
  };
}

/** Opens a run for an agent of your own, whose tools then go through the gate. */
export async function guardAgent(options: GuardAgentOptions): Promise<GuardedAgent> {
  const gate = await openOwnRun(options, { world: "tools", decider: { kind: "agent", name: "library" } });

  function wrap<Tools extends Record<string, Tool>>(tools: Tools, actor?: string): Guarded<Tools>;
  function wrap(tools: Record<string, Tool>, actor = SOLE_AGENT): Record<string, Tool> {
    return Object.fromEntries(
      Object.entries(tools).map(([name, tool]) => [name, guardTool(gate, actor, name, tool.bind(tools))]),
    );
  }

  return {
    run: gate.run,
    wrap,
    tell: (from, to, text) => gate.post({ actor: from, type: "message", target: to, output: text }),
    followUp: (request) => gate.post({ actor: "user", type: "root", parents: [], output: request }),
    async proposeObject(proposal) {
      const { proposeObject } = await import("../team/object-workflow.ts");
      await gate.posted();
      return proposeObject(gate, proposal);
    },
    setPolicy: (next) => gate.setPolicy(parseAs(Policy, next, "The policy")),
    end: () => gate.end(),
  };
}
