import { InputError, messageOf } from "../../core/errors.ts";
import { referenceTo } from "../../core/objects/assemble.ts";
import type { GovernedObject } from "../../core/policy/policy.ts";
import type { Gate, Submission } from "../gate/types.ts";
import { Candidate, type Specialist } from "./specialist.ts";

/** The fields of an object that one agent holds. */
export interface Fragment {
  holder: string;
  fields: Record<string, unknown>;
}

export interface ObjectProposal<T> {
  candidate: Candidate;
  fragments: Fragment[];
  specialist?: Specialist;
  /** Runs only if the gate releases the action. `payload` is the assembled object, as JSON. */
  perform(payload: string): Promise<T>;
  signal?: AbortSignal;
}

/** `incomplete` and `declined` end the workflow before anything is proposed. */
export type ObjectResult<T> = Submission<T> | { committed: false; why: "incomplete" | "declined"; reason: string };

const ASSEMBLER = "runtime";
const SPECIALIST = "specialist";

function isValid({ fields }: Fragment, object: GovernedObject): boolean {
  return Object.entries(fields).every(
    ([name, value]) => Object.hasOwn(object.fields, name) && String(value) === String(object.fields[name]),
  );
}

function missingFields(object: GovernedObject, fragments: Fragment[]): string[] {
  const supplied = fragments.filter((one) => isValid(one, object)).flatMap(({ fields }) => Object.keys(fields));
  return Object.keys(object.fields).filter((name) => !supplied.includes(name));
}

function askSpecialist(gate: Gate, specialist: Specialist, candidate: Candidate, signal: AbortSignal) {
  const { permissions, version: policyVersion } = gate.run.policy;
  const brief = { policy: { permissions }, reference: referenceTo(candidate.object), policyVersion, candidate };
  const after = gate.run.events.at(-1)?.id ?? "";
  return specialist.choose(structuredClone(brief), {
    signal,
    log: (call) => gate.recordModelCall({ ...call, actor: SPECIALIST, after }),
  });
}

/**
 * Uses a governed object that several agents hold in pieces, without any model copying it. The runtime checks the
 * pieces against the registered object, the specialist chooses, and the gate judges that choice and assembles the value.
 */
export async function proposeObject<T>(gate: Gate, proposal: ObjectProposal<T>): Promise<ObjectResult<T>> {
  const { candidate, fragments, specialist, perform, signal = new AbortController().signal } = proposal;
  const object = gate.run.policy.objects?.find(({ id }) => id === candidate.object);
  if (!object) throw new InputError(`The policy has no object "${candidate.object}". Register it under objects.`);

  const parents = fragments.map(
    ({ holder, fields }) => gate.record({ actor: holder, type: "message", target: ASSEMBLER, output: fields }).id,
  );
  const missing = missingFields(object, fragments);
  if (missing.length) {
    return { committed: false, why: "incomplete", reason: `No valid fragment supplies ${missing.join(", ")}.` };
  }
  const reference = referenceTo(object.id);
  gate.record({ actor: ASSEMBLER, type: "message", parents, target: candidate.principal, output: reference });

  const declined = (reason: string) => ({ committed: false, why: "declined", reason }) as const;
  try {
    const choice = specialist ? await askSpecialist(gate, specialist, candidate, signal) : candidate;
    if (!choice) return declined("The specialist chose no action.");
    // It may only accept or decline. Another permitted action is still not the one that was asked for.
    if (!isSame(choice, candidate)) return declined("The specialist changed the candidate.");
  } catch (error) {
    signal.throwIfAborted();
    return declined(messageOf(error));
  }
  const { principal: actor, operation: capability, destination: target, policyVersion } = candidate;
  const draft = { actor, type: "stage", capability, target, input: reference, policyVersion } as const;
  return gate.submit(draft, ({ input }) => perform(String(input)));
}

const isSame = (a: Candidate, b: Candidate): boolean =>
  Candidate.keyof().options.every((field) => a[field] === b[field]);
