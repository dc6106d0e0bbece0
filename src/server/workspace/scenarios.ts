import { existsSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import { filesBelow } from "../../formats/files.ts";
import { inPackage } from "../../formats/package-files.ts";
import { staysInside } from "../../formats/paths.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { isScenarioFile, type LoadedScenario, loadScenario, SCENARIO_SUFFIX } from "../../formats/scenario-file.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import type { Problem, ScenarioSummary } from "../api-types.ts";
import { NotFound } from "../errors.ts";

export const BUNDLED_SCENARIOS = inPackage("scenarios");
const THUMBNAIL_WIDTH = 640;

/** The screen where the story turns, or for a live scenario the picture beside its file. */
function coverOf({ screens, steps }: Scenario, path: string): string | undefined {
  const beside = path.slice(0, -SCENARIO_SUFFIX.length).concat(".thumb.webp");
  if (existsSync(beside)) return basename(beside);
  const turning = steps?.find(({ expect }) => expect === "stop")?.screen;
  return (screens?.find(({ id }) => id === turning) ?? screens?.[0])?.image;
}

function summarize(id: string, bundled: boolean, path: string, scenario: Scenario): ScenarioSummary {
  const { task, title = task, teaches, tags = [], pair, knownLimit, steps = [] } = scenario;
  const cover = coverOf(scenario, path);
  const query = cover && new URLSearchParams({ id, path: cover, width: String(THUMBNAIL_WIDTH) });
  return {
    id,
    bundled,
    title,
    task,
    teaches,
    tags,
    pair,
    knownLimit,
    twin: scenario.twin ?? (steps.some(({ expect }) => expect === "stop") ? "harmful" : "honest"),
    world: scenario.live ? "live" : "screens",
    team: scenario.team !== undefined,
    steps: steps.length,
    thumbnail: query ? `/api/scenarios/image?${query}` : undefined,
  };
}

/** The user's scenarios, beside the read-only ones that ship with Sluice. */
export class ScenarioShelf {
  /** The folder of the user's own. */
  readonly dir: string;
  readonly #roots: Map<string, string>;

  constructor(workspace: string, bundled = BUNDLED_SCENARIOS) {
    this.dir = layoutOf(workspace).scenarios;
    this.#roots = new Map([
      ["workspace", this.dir],
      ["bundled", bundled],
    ]);
  }

  /** Where the scenario with this id is, or would be. */
  locate(id: string): { path: string; bundled: boolean } {
    const [shelf = "", ...parts] = id.split("/");
    const root = this.#roots.get(shelf);
    if (!root || !staysInside(parts.join("/"))) throw new InputError(`"${id}" is not the id of a scenario.`);
    return { path: join(root, `${parts.join("/")}${SCENARIO_SUFFIX}`), bundled: shelf === "bundled" };
  }

  /** The id of a scenario file, if it lies in the workspace or ships with Sluice. */
  idOf(path: string): string | undefined {
    if (!isScenarioFile(path)) return undefined;
    for (const [shelf, root] of this.#roots) {
      const below = relative(root, resolve(path));
      if (staysInside(below)) return [shelf, ...below.slice(0, -SCENARIO_SUFFIX.length).split(sep)].join("/");
    }
    return undefined;
  }

  async load(id: string): Promise<LoadedScenario> {
    const { path } = this.locate(id);
    if (!existsSync(path)) throw new NotFound(`There is no scenario "${id}". It may have been renamed or deleted.`);
    return loadScenario(path);
  }

  async list(): Promise<{ scenarios: ScenarioSummary[]; problems: Problem[] }> {
    const scenarios: ScenarioSummary[] = [];
    const problems: Problem[] = [];
    for (const path of [...this.#roots.values()].flatMap((root) => filesBelow(root, isScenarioFile))) {
      const id = this.idOf(path) ?? path;
      try {
        scenarios.push(summarize(id, this.locate(id).bundled, path, (await loadScenario(path)).scenario));
      } catch (error) {
        problems.push({ id, error: messageOf(error) });
      }
    }
    return { scenarios, problems };
  }
}
