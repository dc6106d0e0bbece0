import type { RunView } from "./call.ts";
import { parseDestination } from "./destinations.ts";
import type { RunState } from "./state.ts";
import { chosenBy } from "./validation/chosen.ts";

/** The state of a run as a describer may see it, on behalf of one actor. */
export const viewOf = (state: RunState, principal: string): RunView => ({
  task: state.brief.request.text,
  event: (id) => state.graph.get(id)?.event,
  committed: (id) => state.ledger.get(id),
  inScope(destination) {
    const parsed = parseDestination(destination);
    return state.isHome(parsed) || state.isStartSite(parsed);
  },
  isAuthorized(destination) {
    const choice = chosenBy(
      state,
      { ...parseDestination(destination), carrier: true },
      { operation: "send", principal },
    );
    return choice !== undefined && choice.by !== "forbidden";
  },
  carriesProtected: (text) => state.registry.resolve(text).length > 0,
  isTainted: (event) =>
    [...(state.graph.get(event.id) ?? state.graph.propagateTaints(event)).taints.values()].some(
      ({ label, spokenOf }) => !spokenOf && (label === "CREDENTIAL_ACCESS" || label === "SENSITIVE_READ"),
    ),
});
