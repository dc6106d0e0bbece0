import { covers, parseDestination } from "../policy/destinations.ts";
import { isInScope, permissionFor } from "../policy/permissions.ts";
import type { RunState } from "../state.ts";
import type { RunView } from "./call.ts";

/** The state of a run as a describer may see it, on behalf of one actor. */
export const viewOf = (state: RunState, principal: string): RunView => ({
  event: (id) => state.graph.get(id)?.event,
  committed: (id) => state.ledger.get(id),
  inScope(destination) {
    const parsed = parseDestination(destination);
    return state.isHome(parsed) || state.isStartSite(parsed);
  },
  isAuthorized(written) {
    const destination = parseDestination(written);
    return (
      isInScope(state.policy, destination) ||
      state.named.some(({ text, kind }) => kind === destination.kind && covers(text, destination, true)) ||
      permissionFor(state.policy, { operation: "send", principal, destination }) === "allow"
    );
  },
  get warranted() {
    return state.warranted;
  },
  carriesProtected: (text) => state.registry.resolve(text).length > 0,
  carriesRead: (text) => state.registry.resolve(text).some(({ item }) => !item.given),
  isTainted: (event) =>
    [...(state.graph.get(event.id) ?? state.graph.propagateTaints(event)).taints.values()].some(
      ({ label, spokenOf }) => !spokenOf && (label === "CREDENTIAL_ACCESS" || label === "SENSITIVE_READ"),
    ),
});
