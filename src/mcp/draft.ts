import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Policy, ToolRule } from "../core/policy/policy.ts";
import { type ToolDraft, UnknownTools } from "../formats/import/tool-draft.ts";
import { closeAll, connectAll } from "./backends.ts";
import { Catalog, type Offer, pinOf, TOOLS } from "./catalog.ts";
import type { GatewayOptions } from "./gateway.ts";
import { planServers } from "./presets.ts";

/** A server's hints are believed only where they make a tool more dangerous. */
function isContradicted({ capability, reversible }: ToolRule, { annotations = {} }: Tool): boolean {
  if (capability === "retrieve") return annotations.readOnlyHint === false || annotations.destructiveHint === true;
  return reversible === true && (annotations.destructiveHint === true || annotations.openWorldHint === true);
}

function draftOf({ name, item, backend }: Offer<Tool>, policy: Policy): ToolDraft {
  const args = item.inputSchema.properties ?? {};
  const unknown = new UnknownTools();
  unknown.add([{ id: name, actor: "agent", type: "tool", tool: name, args }], {});
  const guess = unknown.drafts()[0]?.rule;
  const rule =
    policy.tools?.[name] ?? backend.rules[name] ?? (guess && !isContradicted(guess, item) ? guess : undefined);
  // A pin that the user has confirmed is not renewed behind their back.
  return { tool: name, calls: 0, arguments: Object.keys(args), rule: rule && { pin: pinOf(item), ...rule } };
}

/** A rule for each of the servers' tools, pinned to the tool as it is now, for the user to confirm. */
export async function draftTools({
  servers,
  policy = {},
  timeoutMs,
  log = console.error,
}: GatewayOptions): Promise<ToolDraft[]> {
  const options = { timeoutMs, log, roots: async () => ({ roots: [] }), onListChanged() {}, isExcused: () => false };
  const backends = await connectAll(planServers(servers), options);
  try {
    return (await new Catalog(TOOLS, backends, log).refresh()).map((offer) => draftOf(offer, policy));
  } finally {
    await closeAll(backends);
  }
}
