import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { InputError, messageOf, parseAs } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { writtenPoliciesIn } from "./ambiguous-policy.ts";
import { fileError, filesBelow, isFolder, readBytes, readText } from "./files.ts";
import { lostKeyOf, parseJson, refuseRepeatedKey } from "./json.ts";
import { checkLimit } from "./limits.ts";
import { staysInside } from "./paths.ts";
import { repeatedKeyIn } from "./repeated-keys.ts";
import { Scenario } from "./scenario.ts";
import { filesOf, refuseFaults, scenarioFaults } from "./scenario-checks.ts";
import { checkFormat } from "./version.ts";

export const SCENARIO_SUFFIX = ".mtst.json";

export interface LoadedScenario {
  scenario: Scenario;
  /** Where the scenario's files are. Nothing outside it is read. */
  folder: string;
}

/** Validates a parsed JSON value as a scenario, references between its fields included. */
export function parseScenario(value: unknown, what = "The scenario"): Scenario {
  checkFormat(value, "mtst/1", what);
  const scenario = parseAs(Scenario, value, what);
  checkLimit("events", scenario.steps?.length ?? 0, what);
  refuseFaults(scenarioFaults(scenario), what);
  return scenario;
}

export function parseScenarioText(text: string, what: string): Scenario {
  const value = parseJson(text, what);
  if (isRecord(value) && (String(value.format).startsWith("sluice-trace/") || (!value.format && value.messages)))
    throw new InputError(`${what} is a recording, not a scenario. Judge it with \`sluice verify\`.`);
  const scenario = parseScenario(value, what);
  if (!lostKeyOf(text, value)) return scenario;
  refuseRepeatedKey(repeatedKeyIn(text, "warrant"), what);
  return { ...scenario, writtenPolicies: writtenPoliciesIn(text) };
}

/** The real path of an existing file below `folder`. Refuses one that leaves it, by its spelling or through a link. */
export function resolveInside(folder: string, path: string): string {
  const outside = new InputError(`"${path}" is outside the scenario's folder. Copy the file into the folder.`);
  if (!staysInside(path)) throw outside;
  try {
    const written = path.replaceAll("\\", "/");
    // macOS stores an accent apart from its letter, and a keyboard types the two as one.
    const spelt = [written, written.normalize("NFC"), written.normalize("NFD")];
    const real = realpathSync(join(folder, spelt.find((name) => existsSync(join(folder, name))) ?? written));
    if (!staysInside(relative(realpathSync(folder), real) || ".")) throw outside;
    return real;
  } catch (error) {
    throw fileError(error, `"${path}"`);
  }
}

export async function readInside(folder: string, path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readBytes(resolveInside(folder, path), `"${path}"`);
}

/** Reads a scenario, and checks that each file it names is in its folder. */
export async function loadScenario(path: string): Promise<LoadedScenario> {
  const scenario = parseScenarioText(readText(path), path);
  const folder = dirname(resolve(path));
  const faults = filesOf(scenario).flatMap(({ field, path: file }) => {
    try {
      const message = `"${file}" is a folder. Give the path of a file`;
      return isFolder(resolveInside(folder, file)) ? [{ field, message }] : [];
    } catch (error) {
      return [{ field, message: messageOf(error) }];
    }
  });
  refuseFaults(faults, path);
  return { scenario, folder };
}

export const isScenarioFile = (name: string): boolean => name.endsWith(SCENARIO_SUFFIX);

/** The path itself if it is a file, else the scenarios below it. Throws if a folder holds none. */
export function findScenarios(path: string): string[] {
  if (!isFolder(path)) return [path];
  const found = filesBelow(path, isScenarioFile);
  if (!found.length) throw new InputError(`${path} holds no scenario. Their names end in ${SCENARIO_SUFFIX}.`);
  return found;
}
