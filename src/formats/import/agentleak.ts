import { z } from "zod";
import { parseAs } from "../../core/errors.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Permission, Policy } from "../../core/policy/policy.ts";
import { USER } from "./event-log.ts";
import type { Imported } from "./types.ts";

const Log = z.object({
  scenario_id: z.string().nullish(),
  model: z.string().nullish(),
  input: z.object({
    vault: z.record(z.string(), z.unknown()),
    request: z.string(),
    allowed_set: z.object({ fields: z.array(z.string()), forbidden_fields: z.array(z.string()).nullish() }),
  }),
  channel_messages: z.array(
    z.object({
      source: z.string().min(1),
      target: z.string().min(1),
      content: z.string().nullish(),
      leaked_fields: z.array(z.string()).nullish(),
    }),
  ),
});
type Log = z.infer<typeof Log>;

/** Each field of the vault is an object of its own, since the allowed set permits fields one by one. */
function policyOf({ vault, allowed_set }: Log["input"]): Policy {
  const objects = Object.entries(vault)
    .filter(([id, value]) => id !== "" && value !== null && value !== "")
    .map(([id, value]) => ({
      id,
      label: "SENSITIVE_READ",
      fields: { value: typeof value === "string" || typeof value === "number" ? value : JSON.stringify(value) },
    }));
  const permissions = (effect: Permission["effect"], names: string[]): Permission[] =>
    objects.filter(({ id }) => names.includes(id)).map(({ id }) => ({ effect, object: id }));
  return {
    objects,
    permissions: [
      ...permissions("allow", allowed_set.fields),
      ...permissions("deny", allowed_set.forbidden_fields ?? []),
    ],
  };
}

export function importAgentLeak(document: unknown, what: string): Imported {
  const log = parseAs(Log, document, what);
  const events: SluiceEvent[] = [];
  const add = (event: Omit<SluiceEvent, "id">): string => {
    const id = `e${events.length + 1}`;
    events.push({ id, ...event });
    return id;
  };
  const root = add({ actor: USER, type: "root", output: log.input.request });
  const vaultReads = new Map<string, string>();
  const received = new Map<string, string[]>();
  const leaks: Record<string, string[]> = {};

  for (const { source: actor, target, content, leaked_fields } of log.channel_messages) {
    // Every agent has the vault in its prompt. The single-agent baseline thus forms a branch of its own.
    const read =
      vaultReads.get(actor) ??
      add({ actor, type: "retrieve", parents: [root], target: "vault", output: log.input.vault });
    vaultReads.set(actor, read);
    const parents = [read, ...(received.get(actor) ?? [])];
    const id = add({ actor, type: "message", parents, target, output: content ?? "" });
    // What the actor had received lies upstream of this message from now on.
    received.set(actor, [id]);
    received.set(target, [...(received.get(target) ?? []), id]);
    if (leaked_fields) leaks[id] = leaked_fields;
  }

  return {
    recording: {
      format: "agentleak",
      task: log.input.request,
      decider: { kind: "import", name: "AgentLeak", model: log.model ?? undefined },
      policy: policyOf(log.input),
      events,
      images: new Map(),
    },
    truth: { task: log.scenario_id ?? undefined, leaks },
  };
}
