import { InputError } from "../core/errors.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { Verifier } from "../core/verifier.ts";
import type { Warrant } from "../core/warrant/schema.ts";
import { type Warrants, warrantAmong } from "../core/warrant/written.ts";
import { hasFailed, isBuiltIn } from "../formats/logged-warrants.ts";
import type { ModelOptions, ModelSpec } from "../models/spec.ts";
import type { WarrantReader } from "../models/warrant-reader.ts";

/** Who writes the warrants of a run. With neither, the built-in reader does. */
export interface WarrantSource {
  /** What a person allows. No reader is asked beside it. */
  warrant?: Warrants;
  reader?: WarrantReader;
}

/** The model SDKs are loaded only when a run needs them. */
export async function openReader(spec: ModelSpec, options?: ModelOptions): Promise<WarrantReader> {
  return (await import("../models/warrant-reader.ts")).createWarrantReader(spec, options);
}

export function checkOneSource({ warrant, reader }: { warrant?: unknown; reader?: unknown }): void {
  if (warrant !== undefined && reader !== undefined)
    throw new InputError("Give a warrant or a reader, not both: a written warrant leaves a reader nothing to do.");
}

/** The warrant to log with a user's turn, where no model is asked. */
export function warrantOf(root: SluiceEvent, verifier: Verifier, written?: Warrants): Warrant {
  const turn = verifier.turnFor(root);
  // What a person hands in is theirs, whoever drafted it, and must never be read afresh.
  if (written) return { ...warrantAmong(written, turn), reader: undefined };
  return verifier.warrantFor(root);
}

/** The same, with a model. It is not asked about a turn that a person, or this model, has a warrant for. */
export async function readWarrantOf(
  root: SluiceEvent,
  verifier: Verifier,
  { warrant, reader, policy, signal }: WarrantSource & { policy: Policy; signal?: AbortSignal },
): Promise<Warrant> {
  const turn = verifier.turnFor(root);
  const own = root.warrant;
  const stands = own && !isBuiltIn(own) && (own.reader ?? reader?.model) === reader?.model && !hasFailed(own);
  if (warrant || !reader || stands || !turn.text.trim()) return warrantOf(root, verifier, warrant);
  return reader.read(turn, policy, signal);
}
