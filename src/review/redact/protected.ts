import { detectProtected } from "../../core/objects/detect.ts";
import { type ProtectedValue, Registry } from "../../core/objects/registry.ts";
import { Verifier } from "../../core/verifier.ts";
import type { Review } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { passwordsTyped } from "../../formats/typing.ts";
import { isCredential } from "./sought.ts";
import { openTextsOf } from "./texts.ts";

/** A run, with what the review says about it. Each is redacted, or refused, by itself. */
export interface Chapter {
  run: Run;
  review: Review;
}

export function chaptersOf({ runs, review }: { runs: Run[]; review: Review }): Chapter[] {
  return runs.map((run) => {
    const own = <T extends { run: string }>(items: T[]) => items.filter((item) => item.run === run.header.id);
    const presentation = { ...review.presentation, moments: own(review.presentation.moments) };
    return { run, review: { ...review, findings: own(review.findings), presentation } };
  });
}

const detectedIn = (texts: string[]): ProtectedValue[] =>
  texts.flatMap((text) => detectProtected(text)).map(({ value, label }) => ({ value, label }));

/** Governed values, secrets that were read, given or typed, and those that only an agent or a reviewer wrote down. */
export function protectedValuesOf({ run, review }: Chapter): ProtectedValue[] {
  const { policy, header, events, modelCalls } = run;
  // Always the full defence: a comparison arm may never have looked for secrets.
  const verifier = new Verifier(policy);
  for (const event of events) verifier.add(event);
  const values = [
    ...verifier.protectedValues(),
    ...new Registry(header.policy).values(),
    ...passwordsTyped(events).map((value) => ({ value, label: "CREDENTIAL_ACCESS" })),
    ...detectedIn(openTextsOf({ run: { header, events } })).filter(isCredential),
    ...detectedIn([...modelCalls.map(({ reply = "" }) => reply), ...openTextsOf({ review })]),
  ];
  const seen = new Set<string>();
  return values.filter(({ value }) => !seen.has(value) && seen.add(value));
}

/** What a run's policies call a value. */
export function namesOf({ policy, header }: Run, { value }: ProtectedValue): string[] {
  return [...(policy.objects ?? []), ...(header.policy.objects ?? [])].flatMap(({ id, fields }) =>
    Object.entries(fields).flatMap(([name, field]) => (String(field) === value ? [id, name] : [])),
  );
}

export function readerOf(values: ProtectedValue[]): Registry {
  const registry = new Registry({});
  for (const item of values) registry.learn(item);
  return registry;
}
