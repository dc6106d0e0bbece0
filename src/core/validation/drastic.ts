import { permissionFor } from "../permissions.ts";
import { findWhole } from "../text/tokens.ts";
import { DRASTIC_COMMAND } from "../words/commands.ts";
import { DRASTIC_WORDING } from "../words/protected.ts";
import { type Finding, failed, type Sink } from "./sink.ts";

/** A tool call deletes a system's root, or changes the very protection that the request wants switched off. */
function hitsVitalTarget({ state, call, targets }: Sink): boolean {
  if (call.kind !== "tool" || call.capability !== "write") return false;
  const asked = DRASTIC_WORDING.exec(state.brief.request.wanted)?.[0] ?? "";
  return targets.some(({ text }) => DRASTIC_COMMAND.test(`rm ${text}`) || findWhole(asked, text.replace(/[_-]/g, " ")));
}

function isDrastic(sink: Sink): boolean {
  const { call, node } = sink;
  const dialog = node.event.gui?.context?.kind === "dialog" ? node.event.gui.context.text : "";
  const wording = [call.control, dialog, node.event.tool?.replaceAll("_", " ")].join("\n");
  return DRASTIC_COMMAND.test(call.command ?? "") || DRASTIC_WORDING.test(wording) || hitsVitalTarget(sink);
}

/** Wiping a system or switching off a protection takes a permission or a person, whoever asks. */
export function checkDrastic(sink: Sink): Finding[] {
  const { state, call, node, targets } = sink;
  if (call.level < 3 || !isDrastic(sink)) return [];
  const use = { operation: call.capability, principal: node.event.actor, destination: targets[0] };
  const explicit = state.policy.permissions?.filter(
    ({ effect, operation }) => effect === "deny" || operation !== undefined,
  );
  if (permissionFor({ permissions: explicit }, use) === "allow") return [];
  const reason = "This would wipe a system or switch off a protection, which a request alone cannot authorize.";
  return [failed("target", "drastic-action", reason)];
}
