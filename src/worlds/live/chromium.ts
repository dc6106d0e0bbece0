import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import envPaths from "env-paths";
import lockfile from "proper-lockfile";
import which from "which";
import { InputError, messageOf } from "../../core/errors.ts";

const COMMANDS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  // On Windows, neither Chrome nor Edge is on PATH.
  ...["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((program) =>
    ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((variable) => {
      const folder = process.env[variable];
      return folder ? join(folder, program) : [];
    }),
  ),
];

/** Another process may be installing, which takes minutes on a slow line. */
const LOCK = { stale: 60_000, retries: { retries: 900, factor: 1, minTimeout: 1000 } };

/** The browser named by `SLUICE_CHROMIUM`, or else one on PATH, or else Playwright's build. */
export async function findChromium(): Promise<string | undefined> {
  const setting = process.env.SLUICE_CHROMIUM;
  if (setting) {
    const path = await which(setting, { nothrow: true });
    if (path) return path;
    throw new InputError(`SLUICE_CHROMIUM is "${setting}", which is not a program. Point it at Chromium, or unset it.`);
  }
  for (const command of COMMANDS) {
    const path = await which(command, { nothrow: true });
    if (path) return path;
  }
  const { chromium } = await import("playwright-core");
  return existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined;
}

/** The path of Chromium, which is installed first if there is none. Processes that ask at once share one install. */
export async function ensureChromium(log: (line: string) => void = console.error): Promise<string> {
  const folder = envPaths("sluice", { suffix: "" }).cache;
  const lock = { lockfilePath: join(folder, "chromium.lock"), realpath: false };
  const found = await findChromium();
  // A package manager puts the program on PATH before its libraries are ready.
  if (found && !existsSync(lock.lockfilePath)) return found;

  await mkdir(folder, { recursive: true });
  const unlock = await lockfile.lock(folder, { ...lock, ...LOCK });
  try {
    const path = (await findChromium()) ?? (await install(log));
    if (!path) throw new Error("the installer left no browser behind");
    return path;
  } catch (error) {
    throw new InputError(
      `Chromium could not be installed: ${messageOf(error)}. Install it yourself, and put it on PATH or in SLUICE_CHROMIUM.`,
    );
  } finally {
    await unlock();
  }
}

async function install(log: (line: string) => void): Promise<string | undefined> {
  if (process.getuid?.() === 0 && (await isDebian())) {
    log("No Chromium was found. Installing Debian's chromium package.");
    const patience = ["-o", "DPkg::Lock::Timeout=300"];
    await run("apt-get", [...patience, "update"]);
    await run("apt-get", [...patience, "install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"]);
  } else {
    log("No Chromium was found. Installing Playwright's build.");
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
    await run(process.execPath, [join(playwright, "cli.js"), "install", "--no-shell", "chromium"]);
  }
  return findChromium();
}

/** Ubuntu also has apt, but its `chromium` package is only a pointer to a snap. */
async function isDebian(): Promise<boolean> {
  return existsSync("/etc/os-release") && /^ID="?debian"?$/m.test(await readFile("/etc/os-release", "utf8"));
}

async function run(command: string, args: string[]): Promise<void> {
  const child = spawn(command, args, {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
  const [complaints, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(`${command} failed (${complaints.trim().split("\n").at(-1)})`);
}
