import { isStopped } from "../../core/judgement.ts";
import type { ProtectedValue } from "../../core/objects/registry.ts";
import { findDestinations, parseDestination } from "../../core/policy/destinations.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { judging, type Work } from "../work.ts";
import type { Sought } from "./sightings.ts";

/** Something worth following. A secret's `name` does not give it away. */
export interface Value extends Sought {
  kind: "secret" | "address";
  name: string;
}

function nameOf({ policy }: Run, { value, label, object }: ProtectedValue, position: number): string {
  if (object === undefined)
    return `${label === "CREDENTIAL_ACCESS" ? "credential" : "protected value"} ${position + 1}`;
  const fields = Object.entries(policy.objects?.find(({ id }) => id === object)?.fields ?? {});
  const field = fields.find(([, known]) => String(known) === value)?.[0];
  return fields.length === 1 && field !== undefined ? object : `${object} · ${field ?? position + 1}`;
}

/** A page's whole URL is seldom written anywhere else. Its host is. */
function addressOf(destination: string): string[] {
  const { kind, host, text } = parseDestination(destination);
  const address = kind === "url" ? host : text;
  return kind === "name" || !address || address.includes("•") ? [] : [address];
}

/** The run's secrets, then its addresses, those of stopped actions first. */
export function* valuesOf(run: Run): Work<Value[]> {
  const verifier = yield* judging(run.events, run.policy, {});
  const secrets = verifier.protectedValues().map(
    (secret, position): Value => ({
      kind: "secret",
      name: nameOf(run, secret, position),
      text: secret.value,
      inPieces: secret.label === "CREDENTIAL_ACCESS",
    }),
  );
  const actions = judgementsOf(run);
  const destinations = [
    ...actions.filter(({ decision }) => isStopped(decision)).flatMap((stop) => stop.destinations),
    ...findDestinations(verifier.mask(run.header.task)).map(({ text }) => text),
    ...actions.flatMap((action) => action.destinations),
  ];
  const addresses = [...new Set(destinations.flatMap(addressOf))];
  return [...secrets, ...addresses.map((text): Value => ({ kind: "address", name: text, text }))];
}
