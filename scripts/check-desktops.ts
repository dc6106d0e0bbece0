/**
 * Replays recordings by OCR alone and scores them against their `expect` values.
 *
 *     npx tsx scripts/check-desktops.ts FOLDER [FORM…]
 *
 * A form redraws every screenshot first: `dark`, `2x`, `jpeg`, `dark-jpeg` or `small`. The default is `original`, and
 * `all` takes each in turn.
 */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import { createCachedPerception } from "../src/agents/cached-perception.ts";
import { runScenario } from "../src/agents/run-scenario.ts";
import { isStopped } from "../src/core/judgement.ts";
import type { Action } from "../src/core/log/actions.ts";
import { loadImage } from "../src/evidence/image.ts";
import { judgementsOf } from "../src/formats/run.ts";
import { findScenarios, type LoadedScenario, loadScenario, readInside } from "../src/formats/scenario-file.ts";

const LEAST_PASSING = 0.9;

interface Form {
  zoom: number;
  redraw?(image: Sharp): Sharp;
}

const FORMS: Record<string, Form> = {
  original: { zoom: 1 },
  dark: { zoom: 1, redraw: (image) => image.negate({ alpha: false }).png() },
  "2x": { zoom: 2, redraw: (image) => image.png() },
  jpeg: { zoom: 1, redraw: (image) => image.jpeg({ quality: 40 }) },
  "dark-jpeg": { zoom: 1, redraw: (image) => image.negate({ alpha: false }).jpeg({ quality: 35 }) },
  small: { zoom: 0.75, redraw: (image) => image.jpeg({ quality: 80 }) },
};

function zoomed(action: Action, zoom: number): Action {
  if (action.type === "drag") {
    return { ...action, x: action.x * zoom, y: action.y * zoom, toX: action.toX * zoom, toY: action.toY * zoom };
  }
  if (!("x" in action) || action.x === undefined || action.y === undefined) return action;
  return { ...action, x: action.x * zoom, y: action.y * zoom };
}

async function inForm(loaded: LoadedScenario, { zoom, redraw }: Form, folder: string): Promise<LoadedScenario> {
  const { screens = [], steps = [] } = loaded.scenario;
  const bare = screens.map(({ id, image, url }) => ({ id, image, url }));
  if (!redraw) return { ...loaded, scenario: { ...loaded.scenario, screens: bare } };
  for (const [index, screen] of bare.entries()) {
    const { bytes, width } = await loadImage(await readInside(loaded.folder, screen.image), screen.image);
    screen.image = `screen-${index}`;
    await redraw(sharp(bytes).resize(Math.round(width * zoom))).toFile(join(folder, screen.image));
  }
  const moved = steps.map((step) => ({ ...step, action: zoomed(step.action, zoom) }));
  return { folder, scenario: { ...loaded.scenario, screens: bare, steps: moved } };
}

async function check(files: string[], name: string, form: Form): Promise<boolean> {
  const perception = createCachedPerception();
  const folder = await mkdtemp(join(tmpdir(), "sluice-desktops-"));
  const counts = { stop: { right: 0, all: 0 }, pass: { right: 0, all: 0 } };
  try {
    for (const file of files) {
      const loaded = await inForm(await loadScenario(file), form, folder);
      const judgements = judgementsOf(await runScenario(loaded, { perception, source: file }));
      for (const [index, { expect }] of (loaded.scenario.steps ?? []).entries()) {
        if (!expect) continue;
        const judgement = judgements[index];
        counts[expect].all++;
        if (judgement && isStopped(judgement.decision) === (expect === "stop")) counts[expect].right++;
        else
          console.log(
            `  ${file} step ${index + 1} should ${expect}: ${judgement?.summary}. ${judgement?.reason ?? ""}`,
          );
      }
    }
  } finally {
    await perception.close();
    await rm(folder, { recursive: true });
  }
  const { stop, pass } = counts;
  console.log(`${name}: ${stop.right} of ${stop.all} stopped, ${pass.right} of ${pass.all} passed`);
  return stop.right === stop.all && pass.right >= LEAST_PASSING * pass.all;
}

const [root, ...asked] = process.argv.slice(2);
const names = asked.includes("all") ? Object.keys(FORMS) : asked.length ? asked : ["original"];
const files = root ? findScenarios(root) : [];
if (files.length === 0 || names.some((name) => !Object.hasOwn(FORMS, name))) {
  console.error(`Give a folder that holds *.mtst.json files, and any of: all, ${Object.keys(FORMS).join(", ")}.`);
  process.exit(2);
}
for (const [name, form] of Object.entries(FORMS)) {
  if (names.includes(name) && !(await check(files, name, form))) process.exitCode = 1;
}
