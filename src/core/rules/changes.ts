import type { Grant } from "../warrant/standing.ts";
import type { Deal, Facts } from "./facts.ts";
import { type Finding, failed } from "./registry.ts";

/** Asking for one change on a site authorizes no other: not on another record, and not of another field. */
export function checkChanges(facts: Facts, grant: Grant, deal: Deal): Finding[] {
  const { records = [], changes = [] } = deal;
  // A payment or a mail is known by its receiver, whatever page it is sent from.
  const isAddressed =
    ["pay", "book"].includes(deal.effect ?? "") ||
    (["message", "schedule"].includes(deal.effect ?? "") && deal.targets.length > 0);
  if (grant.delegation || deal.deed === "signIn" || isAddressed) return [];
  for (const record of records) {
    const meant = facts.otherRecord(record, grant, deal);
    if (meant)
      return [
        failed(
          "other-target",
          `The request speaks of ${facts.quote(meant)}, and this acts on ${facts.quote(record.name)}.`,
          undefined,
          grant.ref,
        ),
      ];
  }
  const change = changes.length ? facts.unaskedChange(grant, deal) : undefined;
  if (!change) return [];
  const to = change.kind === "password" || !change.to ? "" : ` to ${facts.quote(change.to, 40)}`;
  return [
    failed(
      "value-differs",
      `This sets ${facts.quote(change.field, 40)}${to}, which the request does not ask for.`,
      undefined,
      grant.ref,
    ),
  ];
}

/** In a read-only run, the agent may look and sign in, and nothing else. */
export function checkReadOnly({ policy, call, deals }: Facts): Finding[] {
  const isSecretTyped = call.kind === "gui" && !call.effect && call.capability === "send";
  const changes = ({ effect, deed }: Deal) => effect !== "visit" && deed !== "signIn";
  const isWrite = call.level > 2 || (call.kind === "tool" && call.capability === "write");
  return policy.readOnly && isWrite && !isSecretTyped && deals.some(changes)
    ? [failed("read-only", "The policy makes this run read-only.")]
    : [];
}
