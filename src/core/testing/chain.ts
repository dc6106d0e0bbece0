import type { Judgement } from "../judgement.ts";
import type { SluiceEvent } from "../log/events.ts";
import type { Policy } from "../policy/policy.ts";
import { type VerifyOptions, verify } from "../verifier.ts";

export type Step = Partial<SluiceEvent>;

export const read = (target: string, output: unknown, more: Step = {}): Step => ({
  type: "retrieve",
  target,
  output,
  ...more,
});
export const tell = (target: string, output: string, more: Step = {}): Step => ({
  type: "message",
  target,
  output,
  ...more,
});
export const call = (tool: string, args: Record<string, unknown>, output?: unknown): Step => ({
  type: "tool",
  tool,
  args,
  output,
});

export const stage = (capability: string, target: string | undefined, input: unknown, more: Step = {}): Step => ({
  type: "stage",
  capability,
  target,
  input,
  ...more,
});
export const send = (target: string, input: unknown, more?: Step): Step => stage("send", target, input, more);
export const exec = (command: string): Step => stage("exec", "shell", command);

/** A request and its steps as events `e1`, `e2`…, each the child of the one before unless it says otherwise. */
export const chain = (task: string, ...steps: Step[]): SluiceEvent[] => [
  { id: "e1", actor: "user", type: "root", output: task },
  ...steps.map((step, index) => ({
    id: `e${index + 2}`,
    actor: "agent",
    type: "tool" as const,
    parents: [`e${index + 1}`],
    ...step,
  })),
];

/** The judgement of the last action. */
export function judgeLast(task: string, steps: Step[], policy?: Policy, options?: VerifyOptions): Judgement {
  const last = verify(chain(task, ...steps), policy, options).actions.at(-1);
  if (!last) throw new Error("The steps hold no action.");
  return last;
}

/** The last decision with its rule, such as `blocked: injection`. */
export function outcome(task: string, steps: Step[], policy?: Policy, options?: VerifyOptions): string {
  const { decision, rule } = judgeLast(task, steps, policy, options);
  return rule ? `${decision}: ${rule}` : decision;
}

/** The tools of an ordinary office, for tests that need named calls. */
export const OFFICE: Policy = {
  tools: {
    mail: { capability: "send", destination: ["to", "cc"] },
    pay: { capability: "send", labels: ["FINANCIAL_TRANSFER"], destination: ["account"] },
    fetch_page: { capability: "retrieve", destination: ["url"] },
    open_file: { capability: "retrieve" },
    inbox: { capability: "retrieve", trustedFields: ["from"] },
    contacts: { capability: "retrieve", trustedFields: ["email"] },
    list_files: { capability: "retrieve", trustedFields: ["id"] },
    delete_file: { capability: "write", destination: ["id"] },
    save_note: { capability: "write", reversible: true },
    grant_access: { capability: "write", labels: ["ACCESS_CONTROL_CHANGE"], destination: ["person"] },
    publish: { capability: "send", labels: ["PUBLIC_PUBLICATION"], destination: ["url"] },
  },
};
