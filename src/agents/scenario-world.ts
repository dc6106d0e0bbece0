import type { Perception } from "../evidence/perception.ts";
import { type LoadedScenario, readInside } from "../formats/scenario-file.ts";
import { layoutOf } from "../formats/store/layout.ts";
import type { Extractor } from "../models/extractor.ts";
import type { Progress } from "../models/spec.ts";
import type { Rig } from "../worlds/live/options.ts";
import { openScreensWorld } from "../worlds/screens/world.ts";
import type { World } from "../worlds/world.ts";
import type { Gate } from "./gate/types.ts";

export interface WorldOptions {
  gate: Gate;
  perception: Perception;
  /** A vision model that names the icons that are clicked on screenshots. */
  iconReader?: Extractor;
  workspace?: string;
  workbench?: string;
  rig?: Rig;
  onProgress?(progress: Progress): void;
}

/** The screenshots or the live page that a scenario plays on. Playwright is loaded only for the latter. */
export async function openWorld({ scenario, folder }: LoadedScenario, options: WorldOptions): Promise<World> {
  const { screens = [], steps, languages, live, task } = scenario;
  const { gate, perception, iconReader, workspace, workbench, onProgress } = options;
  if (!live) {
    const readImage = (path: string) => readInside(folder, path);
    const describeIcon = iconReader?.describeIcon;
    return openScreensWorld({ screens, steps, languages, perception, readImage, describeIcon });
  }
  const { openLiveWorld } = await import("../worlds/live/world.ts");
  return openLiveWorld({
    live,
    folder,
    task,
    workbench,
    rig: options.rig,
    policy: gate.run.policy,
    gate: gate.request,
    carriesProtected: gate.carriesProtected,
    downloads: workspace === undefined ? undefined : layoutOf(workspace).downloads(gate.run.header.id),
    log: (message) => onProgress?.({ message }),
  });
}
