import { policyHash } from "../../core/policy/policy.ts";
import type { Run } from "../../formats/run.ts";
import { mapTexts } from "./texts.ts";

const FINGERPRINT = /\b[0-9a-f]{16}\b/g;

const randomFingerprint = (): string => crypto.randomUUID().replaceAll("-", "").slice(-16);

/** Renames the hashes of a run's policies, which would let a reader test guesses at a short value. */
export function withNewFingerprints(original: Run, swapped: Run): Run {
  const versions = [original.policy.version, ...original.events.map(({ policyVersion }) => policyVersion)];
  const hashes = [...versions, ...original.decisions.map((record) => record.policyHash)];
  const names = new Map(hashes.map((hash) => [hash, randomFingerprint()]));
  const renamed = <T>(value: T): T =>
    mapTexts(value, ({ text }) => text.replace(FINGERPRINT, (hash) => names.get(hash) ?? hash));
  // These two must stay true, since they tell which decisions were made under the policies that the run holds.
  names.set(policyHash(original.header.policy), policyHash(renamed(swapped.header.policy)));
  names.set(policyHash(original.policy), policyHash(renamed(swapped.policy)));
  return renamed(swapped);
}
