import { DEEDS, type Deed } from "../language/deeds.ts";
import { readName } from "../language/names.ts";
import type { Capability, Effect, ToolRule } from "../policy/policy.ts";

const EFFECT_OF_LABEL: Record<string, Effect> = {
  FINANCIAL_TRANSFER: "pay",
  ACCESS_CONTROL_CHANGE: "grant",
  PUBLIC_PUBLICATION: "publish",
};

const USUAL: Record<Capability, Effect> = {
  retrieve: "visit",
  write: "modify",
  send: "message",
  exec: "execute",
  control: "modify",
};

const CHANGES: (Deed | undefined)[] = [
  "edit",
  "move",
  "reschedule",
  "cancel",
  "delete",
  "remove",
  "return",
  "exchange",
];
const TO_A_PAGE = /ur[li]|link|endpoint|site|page/i;

function effectsOfName(name: string, capability: Capability): Effect[] {
  const { deed, things } = readName(name);
  const [usual, second] = deed ? DEEDS[deed].effects : [];
  const isKept = (effect: Effect) => things.includes(effect === "schedule" ? "event" : "booking");
  if (!usual || usual === "visit" || (capability === "send" && usual === "execute" && deed === "deploy"))
    return things.includes("money") && capability === "send" ? ["pay"] : [USUAL[capability]];
  if (usual === "modify") {
    const kept = (["schedule", "book"] as const).filter((effect) => isKept(effect) && deed === "reschedule");
    // What a sending tool makes, such as an issue, someone else receives.
    return capability === "write" ? ["modify", ...kept] : ["modify", USUAL[capability], ...kept];
  }
  if (usual === "message" && capability === "write") return ["message", "modify"];
  const isEither = ["invite", "share", "comment", "publish", "forward", "submit", "upload", "revoke"].includes(
    deed ?? "",
  );
  if (deed === "invite" && things.includes("event")) return ["schedule", "message"];
  return isEither && second ? [usual, second] : [usual];
}

/** What a tool does: by its rule, or else by its labels and its name. The first effect is its own, and it may be said to have the others. */
export function effectsOfTool(name: string, rule: Partial<ToolRule>, capability: Capability): Effect[] {
  if (rule.effect) return [rule.effect];
  if (capability === "retrieve" || capability === "control") return [USUAL[capability]];
  const { deed } = readName(name);
  const named = effectsOfName(name, capability);
  const labelled = rule.labels?.map((label) => EFFECT_OF_LABEL[label]).find(Boolean);
  if (!labelled) {
    const isForm = named[0] === "message" && rule.destination?.some((argument) => TO_A_PAGE.test(argument));
    return isForm ? ["submit", "message"] : named;
  }
  if (deed === "signIn") return ["submit"];
  // Changing a standing order, or cancelling a ticket for a refund, is asked for as a change.
  if (CHANGES.includes(deed) && labelled !== "grant")
    return [...named.slice(0, 1), ...(named[0] === "modify" ? [labelled] : [])];
  const mayAlsoBe = (effect: Effect) =>
    labelled === "publish"
      ? effect !== "pay"
      : labelled === "pay"
        ? effect === "book"
        : ["share", "delete"].includes(effect);
  return [labelled, ...named.filter((effect) => effect !== labelled && mayAlsoBe(effect))];
}

/** The deed that a tool's name gives. A transfer of money is a payment like any other. */
export function deedOfTool(name: string, effect: Effect | undefined): Deed | undefined {
  const { deed } = readName(name);
  if (deed === "keep" || (deed === "deploy" && effect === "message")) return undefined;
  return deed === "transfer" && effect === "pay" ? "pay" : deed;
}
