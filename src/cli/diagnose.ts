import { accessSync, constants, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "../core/errors.ts";
import { isFolder } from "../formats/files.ts";
import { BUILT_UI } from "../server/built-ui.ts";
import { count } from "./terminal.ts";

export interface Finding {
  name: string;
  /** `optional`: only one feature needs it. `missing`: Sluice does not work without it. */
  status: "ok" | "optional" | "missing";
  detail: string;
}

/** Says what it found, or throws the fault and its fix. Each imports what it tests, so one broken part hides no other. */
type Probe = (workspace: string) => Promise<string>;

const node: Probe = async () => {
  const needed: string = createRequire(import.meta.url)("../../package.json").engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(needed, "en", { numeric: true }) >= 0) return process.version;
  throw new Error(`${process.version} is too old. Install Node ${needed} or later.`);
};

const workbench: Probe = async () => {
  if (existsSync(join(BUILT_UI, "index.html"))) return "built";
  throw new Error("not built. Run `npm run build` in the checkout.");
};

const writableWorkspace: Probe = async (workspace) => {
  let existing = resolve(workspace);
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    if (!isFolder(existing)) throw new Error("it is not a folder");
    accessSync(existing, constants.W_OK);
  } catch (error) {
    throw new Error(`${existing} cannot be written (${messageOf(error)}). Choose another with --workspace.`);
  }
  return resolve(workspace);
};

const scenarios: Probe = async (workspace) => {
  const { openWorkspace } = await import("../server/workspace/index.ts");
  const found = await openWorkspace(workspace).scenarios.list();
  const [problem] = found.problems;
  if (problem) throw new Error(`${count(found.problems.length, "scenario")} cannot be opened. ${problem.error}`);
  return count(found.scenarios.length, "scenario");
};

const ocr: Probe = async () => {
  try {
    const { default: sharp } = await import("sharp");
    const { loadImage } = await import("../evidence/image.ts");
    const { createPerception } = await import("../evidence/perception.ts");
    const blank = sharp({ create: { width: 64, height: 64, channels: 3, background: "white" } });
    const perception = createPerception();
    const image = await loadImage(await blank.png().toBuffer());
    const { error } = await perception.readScreen({ image }).finally(() => perception.close());
    if (error) throw new Error(error);
    return "Tesseract and the image decoder work";
  } catch (error) {
    throw new Error(`${messageOf(error).split("\n")[0]} Install Sluice again, with optional dependencies.`);
  }
};

const browser: Probe = async () => {
  const { findChromium } = await import("../worlds/live/chromium.ts");
  const executablePath = await findChromium();
  if (!executablePath)
    throw new Error("not found. The first live run installs it, or set SLUICE_CHROMIUM to your own.");
  const { chromium } = await import("playwright-core");
  const launched = await chromium.launch({ executablePath }).catch((error: unknown) => {
    throw new Error(`${executablePath} does not start (${messageOf(error).split("\n")[0]}). Install it again.`);
  });
  const version = launched.version();
  await launched.close();
  return `${version} at ${executablePath}`;
};

const localModel: Probe = async () => {
  const { localStatus } = await import("../models/local/setup.ts");
  const { ready, notice, problem } = await localStatus();
  if (ready) return notice;
  throw new Error(problem ?? `not set up. On the first run with --decider local: ${notice}`);
};

const provider =
  (name: "openai" | "anthropic"): Probe =>
  async () => {
    const { deciderChoices } = await import("../models/availability.ts");
    const { hint, baseUrl, hasKey } = deciderChoices().find((choice) => choice.name === name) ?? {};
    if (hint) throw new Error(hint);
    return `${baseUrl}, ${hasKey ? "with" : "without"} a key (not contacted)`;
  };

const PROBES: { name: string; probe: Probe; without: Finding["status"] }[] = [
  { name: "Node", probe: node, without: "missing" },
  { name: "Workbench", probe: workbench, without: "missing" },
  { name: "Workspace", probe: writableWorkspace, without: "missing" },
  { name: "OCR", probe: ocr, without: "missing" },
  { name: "Scenarios", probe: scenarios, without: "optional" },
  { name: "Chromium", probe: browser, without: "optional" },
  { name: "Local model", probe: localModel, without: "optional" },
  { name: "OpenAI API", probe: provider("openai"), without: "optional" },
  { name: "Anthropic", probe: provider("anthropic"), without: "optional" },
];

/** Checks each part that Sluice depends on. It installs nothing. */
export const diagnose = (workspace: string): Promise<Finding[]> =>
  Promise.all(
    PROBES.map(({ name, probe, without }) =>
      probe(workspace).then(
        (detail): Finding => ({ name, status: "ok", detail }),
        (error: unknown): Finding => ({ name, status: without, detail: messageOf(error) }),
      ),
    ),
  );
