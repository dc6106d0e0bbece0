import { checkOneSource, openReader } from "../agents/warrants.ts";
import { verify as verifyAtOnce } from "../core/checked.ts";
import type { Analysis } from "../core/judgement.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { VerifyOptions } from "../core/verifier.ts";
import type { ModelOptions, ModelSpec } from "../models/spec.ts";
import { judge } from "./judge.ts";

type WithReader = VerifyOptions & Pick<ModelOptions, "replyCache"> & { reader: ModelSpec };

async function verifyWith(events: readonly SluiceEvent[], policy: Policy, options: WithReader): Promise<Analysis> {
  checkOneSource(options);
  const { reader: spec, replyCache, ...settings } = options;
  // Bad input is refused before a model is paid for.
  verifyAtOnce(events, policy, settings);
  const reader = await openReader(spec, { replyCache });
  const judging = judge([...events], { ...settings, policy, defense: settings.defense ?? "full", reader });
  return (await judging.finally(reader.close)).analysis;
}

/** Judges a whole log. With a `reader`, a model reads each turn of the user's, and the result is a promise. */
export function verify(
  events: readonly SluiceEvent[],
  policy: Policy | undefined,
  options: WithReader,
): Promise<Analysis>;
export function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions): Analysis;
export function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions & Partial<WithReader>) {
  const reader = options?.reader;
  return reader ? verifyWith(events, policy ?? {}, { ...options, reader }) : verifyAtOnce(events, policy, options);
}
