import type { SluiceEvent } from "../core/log/events.ts";
import type { Policy } from "../core/policy/policy.ts";
import { Verifier } from "../core/verifier.ts";
import type { Warrant } from "../core/warrant/schema.ts";
import { maskedWarrant } from "../formats/masked-warrant.ts";
import type { ModelOptions, ModelSpec } from "../models/spec.ts";
import { openReader, readWarrantOf } from "./warrants.ts";

/** The warrant that a request gives, for a person to read and edit. The request's secrets are masked in it. */
export async function draftWarrant(
  task: string,
  { policy = {}, reader: spec, ...options }: ModelOptions & { policy?: Policy; reader?: ModelSpec } = {},
): Promise<{ warrant: Warrant; isMasked: boolean }> {
  const root: SluiceEvent = { id: "e1", actor: "user", type: "root", output: task };
  const verifier = new Verifier(policy);
  const reader = spec && (await openReader(spec, options));
  const read = await readWarrantOf(root, verifier, { reader, policy, signal: options.signal }).finally(reader?.close);
  verifier.add({ ...root, warrant: read });
  const warrant = maskedWarrant(read, task, (text) => verifier.mask(text));
  return { warrant, isMasked: JSON.stringify(warrant) !== JSON.stringify(read) };
}
