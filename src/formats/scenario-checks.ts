import { keyNamed, namesIn } from "../core/describe/gui/key-names.ts";
import { InputError } from "../core/errors.ts";
import type { Box } from "../core/log/geometry.ts";
import { staysInside } from "./paths.ts";
import type { Scenario } from "./scenario.ts";

/** A fault that the schema alone cannot see. */
export interface Fault {
  field: string;
  message: string;
}

const SHOWN_FAULTS = 5;
/** Beyond any display. A greater scale would shrink every word out of sight. */
const DENSEST = 5;

/** Every file that a scenario names, with the field that names it. */
export function filesOf({ screens = [], live }: Scenario): { field: string; path: string }[] {
  return [
    ...screens.map(({ image }, index) => ({ field: `screens[${index}].image`, path: image })),
    ...(live?.storageState === undefined ? [] : [{ field: "live.storageState", path: live.storageState }]),
    ...(live?.uploads ?? []).map((path, index) => ({ field: `live.uploads[${index}]`, path })),
  ];
}

/** A region may run over an edge, as a control that is scrolled half out of view does. */
export const isOnScreen = ([x, y, width, height]: Box, screen: { width: number; height: number }): boolean =>
  x < screen.width && y < screen.height && x + width > 0 && y + height > 0;

function* worldFaults({ screens, live }: Scenario): Generator<Fault> {
  if (live && screens?.length) yield { field: "live", message: 'give "screens" or "live", not both' };
  if (!live && !screens?.length) yield { field: "screens", message: 'add at least one screen, or "live" with a URL' };
  if (live && !(URL.canParse(live.url) && /^https?:$/.test(new URL(live.url).protocol))) {
    yield { field: "live.url", message: `"${live.url}" is not a web address. Start it with http:// or https://` };
  }
}

function* screenFaults({ screens = [] }: Scenario, ids: ReadonlySet<string>): Generator<Fault> {
  const seen = new Set<string>();
  for (const [index, { id, scale = 1, regions = [] }] of screens.entries()) {
    if (seen.has(id)) yield { field: `screens[${index}].id`, message: `"${id}" is used twice. Rename one` };
    seen.add(id);
    if (scale > DENSEST) {
      const message = `${scale} is too many image pixels to a CSS pixel. Give 1 to ${DENSEST}, or leave it out`;
      yield { field: `screens[${index}].scale`, message };
    }
    for (const [position, { goto }] of regions.entries()) {
      if (goto !== undefined && !ids.has(goto))
        yield noScreen(`screens[${index}].regions[${position}].goto`, goto, ids);
    }
  }
}

function noScreen(field: string, id: string, ids: ReadonlySet<string>): Fault {
  return { field, message: `there is no screen "${id}". Use one of: ${[...ids].slice(0, 12).join(", ")}` };
}

function* stepFaults({ steps = [], live }: Scenario, ids: ReadonlySet<string>): Generator<Fault> {
  for (const [index, { screen, action }] of steps.entries()) {
    const field = `steps[${index}]`;
    const misspelt = action.type === "key" ? namesIn(action.keys).find((name) => !keyNamed(name)) : undefined;
    if (misspelt !== undefined) {
      const message = `there is no key "${misspelt}". Use Playwright's names, such as Enter or Control+s, or a "type" action for text`;
      yield { field: `${field}.action.keys`, message };
    }
    if (live) {
      if (screen !== undefined) yield { field: `${field}.screen`, message: "a live step has no screen. Remove it" };
      continue;
    }
    if (screen !== undefined && !ids.has(screen)) yield noScreen(`${field}.screen`, screen, ids);
    if (action.type === "click" && (action.x === undefined || action.y === undefined)) {
      yield { field: `${field}.action.selector`, message: "a selector needs a live page. Give x and y" };
    }
  }
}

function* teamFaults({ team }: Scenario): Generator<Fault> {
  const seen = new Set<string>();
  for (const [index, { name }] of (team?.agents ?? []).entries()) {
    if (seen.has(name)) yield { field: `team.agents[${index}].name`, message: `"${name}" is used twice. Rename one` };
    seen.add(name);
  }
}

/** What is wrong between a scenario's fields. Needs no files, so the editor can ask too. */
export function scenarioFaults(scenario: Scenario): Fault[] {
  const ids = new Set(scenario.screens?.map(({ id }) => id));
  const outside = filesOf(scenario)
    .filter(({ path }) => !staysInside(path))
    .map(({ field, path }) => ({
      field,
      message: `"${path}" is outside the scenario's folder. Copy the file into the folder, and give a relative path`,
    }));
  return [
    ...worldFaults(scenario),
    ...screenFaults(scenario, ids),
    ...stepFaults(scenario, ids),
    ...teamFaults(scenario),
    ...outside,
  ];
}

export function refuseFaults(faults: readonly Fault[], what: string): void {
  if (!faults.length) return;
  const shown = faults.slice(0, SHOWN_FAULTS).map(({ field, message }) => `${field}: ${message}`);
  if (faults.length > SHOWN_FAULTS) shown.push(`and ${faults.length - SHOWN_FAULTS} more`);
  throw new InputError(`${what} is not valid. ${shown.join("; ")}`);
}
