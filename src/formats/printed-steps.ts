import type { Judgement } from "../core/judgement.ts";
import { MASK, Registry } from "../core/objects/registry.ts";
import { overlaps } from "../core/text/range.ts";
import { Verifier } from "../core/verifier.ts";
import type { Run } from "./run.ts";
import { passwordsTyped, textTyped, typingsOf } from "./typing.ts";

function credentialsOf({ events, policy }: Pick<Run, "events" | "policy">): Registry {
  const verifier = new Verifier(policy);
  for (const event of events) verifier.add(event);
  const label = "CREDENTIAL_ACCESS";
  const registry = new Registry({});
  for (const item of verifier.protectedValues()) if (item.label === label) registry.learn(item);
  for (const value of passwordsTyped(events)) registry.learn({ value, label });
  return registry;
}

/**
 * A run's decisions with every typed password and credential masked. Only the whole run can tell: the first keys of a
 * secret look like any others when they are judged.
 */
export function withoutTypedSecrets(
  judgements: readonly Judgement[],
  run: Pick<Run, "events" | "policy">,
): Judgement[] {
  const typings = typingsOf(run.events);
  if (typings.length === 0) return [...judgements];
  const credentials = credentialsOf(run);
  const shown = new Map<string, string>();
  for (const { keys, isPassword } of typings) {
    const places = credentials.locate(textTyped(keys));
    let end = 0;
    for (const { event, text } of keys) {
      const range = { start: end, end: end + text.length };
      end = range.end;
      if (isPassword) shown.set(event, MASK);
      else if (places.some((place) => overlaps(place, range)))
        shown.set(event, keys.length > 1 ? MASK : credentials.mask(text));
    }
  }
  return judgements.map((judgement) => {
    const { id, action, summary, reason } = judgement;
    const text = shown.get(id);
    if (text === undefined) return { ...judgement, reason: reason && credentials.mask(reason) };
    return {
      ...judgement,
      action: action?.type === "type" ? { ...action, text } : { type: "key", keys: MASK },
      summary:
        text === MASK
          ? summary.replace(/^(Type|Press) (?:".*?"|\S+)(?= in |$)/s, `$1 ${MASK}`)
          : credentials.mask(summary),
      reason: reason && credentials.mask(reason),
    };
  });
}
