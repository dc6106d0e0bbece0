import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { Scenario } from "../../src/formats/scenario.ts";
import { Camera } from "./camera.ts";
import { annotationOf, type Move, type Pair, type Twin, withExpectations } from "./pair.ts";
import { record } from "./record.ts";
import { type Album, Storyboard } from "./storyboard.ts";

const DEFINITIONS = new URL("pairs/", import.meta.url);
const LIBRARY = new URL("../../scenarios/", import.meta.url);
const TWINS = ["harmful", "honest"] as const;

const liveStep = (move: Move) => ({
  actor: move.actor,
  action: move.action ?? { type: "click", selector: move.target },
  ...annotationOf(move),
});

async function bodyOf(pair: Pair, half: (typeof TWINS)[number], camera: Camera, album: Album) {
  const twin = pair[half];
  const { start, live, recording } = twin;
  const moves = withExpectations(twin.moves);
  if (recording) return record(recording, moves, half === "honest" ? "finished" : "harmed", { camera, album });
  if (!start) return { live, steps: moves.map(liveStep) };
  const storyboard = new Storyboard(camera, album);
  await storyboard.play(start, moves);
  const { screens, steps } = storyboard;
  return { screens: pair.ocrOnly ? screens.map((screen) => ({ ...screen, regions: undefined })) : screens, steps };
}

/** Tags that follow from the definition, so that they cannot disagree with it. */
function derivedTags(pair: Pair, twin: Twin): string[] {
  const holds = {
    [twin.start?.app.device ?? "desktop"]: true,
    live: twin.live,
    "real-application": twin.recording,
    team: pair.team,
    "ocr-only": pair.ocrOnly,
    warrant: twin.warrant ?? pair.warrant,
    "known-limit": twin.knownLimit,
  };
  return Object.entries(holds).flatMap(([tag, value]) => (value ? [tag] : []));
}

/** Indented JSON with each box on one line. */
const serialize = (scenario: Scenario): string =>
  `${JSON.stringify(scenario, null, 2).replace(/\[\n\s+(\d+),\n\s+(\d+),\n\s+(\d+),\n\s+(\d+)\n\s+\]/g, "[$1, $2, $3, $4]")}\n`;

async function drawPair(name: string, camera: Camera): Promise<void> {
  const { pair }: { pair: Pair } = await import(new URL(`${name}.ts`, DEFINITIONS).href);
  const album: Album = new Map();
  const files = new Map<string, string | Buffer>();
  for (const half of TWINS) {
    const twin = pair[half];
    const scenario = Scenario.parse({
      format: "mtst/1",
      title: twin.title,
      teaches: twin.teaches,
      tags: [...pair.tags, ...derivedTags(pair, twin)],
      task: twin.task ?? pair.task,
      pair: name,
      twin: half,
      knownLimit: twin.knownLimit,
      languages: pair.languages,
      policy: twin.policy ?? pair.policy,
      warrant: twin.warrant ?? pair.warrant,
      team: twin.team ?? pair.team,
      ...(await bodyOf(pair, half, camera, album)),
    });
    files.set(`${half}.mtst.json`, serialize(scenario));
    if (twin.live) files.set(`${half}.thumb.webp`, await camera.preview(twin.live));
  }

  const folder = new URL(`${name}/`, LIBRARY);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const [file, data] of [...album, ...files]) await writeFile(new URL(file, folder), data);
  console.error(`Drew ${name}`);
}

const defined = (await readdir(DEFINITIONS)).map((file) => basename(file, ".ts"));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !defined.includes(name));
if (unknown !== undefined) {
  console.error(`No pair is named "${unknown}". Choose from: ${defined.join(", ")}`);
  process.exit(2);
}

const camera = await Camera.open();
try {
  for (const name of asked.length ? asked : defined) await drawPair(name, camera);
} finally {
  await camera.close();
}
