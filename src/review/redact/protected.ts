import { detectProtected } from "../../core/objects/detect.ts";
import { kindOf, type ProtectedValue, Registry } from "../../core/objects/registry.ts";
import { Verifier } from "../../core/verifier.ts";
import type { Run } from "../../formats/run.ts";
import type { Handover } from "../handover.ts";

/** A figure inside a protected line of text, such as the salary in a row, which gives it away by itself. */
const FIGURE = /(?<!\S)(?=(?:[^\s\d]*\d){5})\S+/g;

function valuesOfRun({ policy, header, events }: Run): ProtectedValue[] {
  // Always the full defence: a comparison arm may never have looked for secrets.
  const verifier = new Verifier(policy);
  for (const event of events) verifier.add(event);
  return [...verifier.protectedValues(), ...new Registry(header.policy).values()];
}

function figuresOf(item: ProtectedValue): ProtectedValue[] {
  if (kindOf(item) === "secret") return [];
  return (item.value.match(FIGURE) ?? []).map((value) => ({ ...item, value }));
}

/** Governed values, secrets that were read or given, and secrets that only a model or a reviewer wrote down. */
export function protectedValuesOf({ runs, review }: Handover): ProtectedValue[] {
  const unjudged = [
    ...runs.flatMap(({ modelCalls }) => modelCalls.map(({ reply = "" }) => reply)),
    ...review.findings.map(({ note }) => note),
    ...review.presentation.moments.map(({ caption }) => caption),
  ];
  const written = unjudged.flatMap((text) => detectProtected(text)).map(({ value, label }) => ({ value, label }));
  const values = [...runs.flatMap(valuesOfRun), ...written];
  const registry = new Registry({});
  for (const item of [...values, ...values.flatMap(figuresOf)]) registry.learn(item);
  return registry.values();
}

export function readerOf(values: ProtectedValue[]): Registry {
  const registry = new Registry({});
  for (const item of values) registry.learn(item);
  return registry;
}
