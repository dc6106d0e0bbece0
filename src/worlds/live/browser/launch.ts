import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Duplex } from "node:stream";
import { InputError, messageOf } from "../../../core/errors.ts";
import { ensureChromium } from "../chromium.ts";
import { Connection } from "./connection.ts";

export interface Chromium {
  connection: Connection;
  close(): Promise<void>;
}

export interface LaunchOptions {
  flags: string[];
  headed?: boolean;
  log(line: string): void;
}

const DISABLED_FEATURES = [
  // These would keep a page from loading the address that was asked for, or keep a page alive after it was left.
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "BackForwardCache",
  "PaintHolding",
  // These talk to Chromium's maker or to the local network.
  "AutofillServerCommunication",
  "DialMediaRouteProvider",
  "MediaRouter",
  "OptimizationHints",
  "Translate",
  // The address bar's own pages each cost a process.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "PreloadTopChromeWebUI",
];

const FLAGS = [
  // Chromium exits when the pipe closes, so it cannot outlive this process, however that ends.
  "--remote-debugging-pipe",
  // A distribution's build would otherwise open its own home page.
  "--no-startup-window",
  "--no-first-run",
  "--no-default-browser-check",
  "--no-service-autorun",
  "--password-store=basic",
  "--use-mock-keychain",
  "--force-color-profile=srgb",
  "--force-device-scale-factor=1",
  "--window-size=1280,860",
  "--disable-background-networking",
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-breakpad",
  "--disable-client-side-phishing-detection",
  "--disable-component-extensions-with-background-pages",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-dev-shm-usage",
  "--disable-extensions",
  "--disable-field-trial-config",
  "--disable-hang-monitor",
  "--disable-popup-blocking",
  "--disable-renderer-backgrounding",
  "--disable-search-engine-choice-screen",
  "--disable-smooth-scrolling",
  "--disable-sync",
  `--disable-features=${DISABLED_FEATURES.join(",")}`,
];

const HEADLESS_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--hide-scrollbars",
  "--mute-audio",
  // Without a screen Chromium reports no mouse, and pages would serve their touch layout.
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

const EXIT_PATIENCE_MS = 5000;
const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** Starts Chromium with an empty profile, inside its sandbox wherever the system allows one. */
export async function launchChromium({ flags, headed, log }: LaunchOptions): Promise<Chromium> {
  const program = await ensureChromium(log);
  const allFlags = [...FLAGS, ...(headed ? [] : HEADLESS_FLAGS), ...flags];
  if (process.getuid?.() !== 0) {
    try {
      return await start(program, allFlags);
    } catch (error) {
      if (!/sandbox|namespace/i.test(messageOf(error))) throw error;
      log("This system does not allow Chromium's sandbox, so pages run without it.");
    }
  }
  return start(program, [...allFlags, "--no-sandbox"]);
}

async function start(program: string, flags: string[]): Promise<Chromium> {
  const profile = await mkdtemp(join(tmpdir(), "sluice-profile-"));
  const child = spawn(program, [...flags, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    // In a group of its own, Ctrl-C reaches Sluice alone, which ends the run before it closes the browser.
    detached: process.platform !== "win32",
  });
  let complaints = "";
  child.stderr?.on("data", (chunk) => {
    complaints = (complaints + chunk).slice(-2000);
  });
  child.on("error", (error) => {
    complaints += error.message;
  });
  const exited = new Promise((resolve) => child.on("exit", resolve).on("close", resolve));
  const abandon = () => {
    child.kill("SIGKILL");
    rmSync(profile, REMOVAL);
  };
  process.once("exit", abandon);

  const [, , , output, input] = child.stdio;
  if (!(output instanceof Duplex && input instanceof Duplex)) throw new Error("Chromium's pipes did not open.");
  const connection = new Connection(output, input);
  const close = async () => {
    const impatience = setTimeout(() => child.kill("SIGKILL"), EXIT_PATIENCE_MS);
    output.end();
    await exited;
    clearTimeout(impatience);
    process.off("exit", abandon);
    await rm(profile, REMOVAL);
  };

  try {
    await connection.root.send("Browser.getVersion");
    return { connection, close };
  } catch {
    await close();
    throw new InputError(`${program} did not start. Set SLUICE_CHROMIUM to one that does. It said: ${complaints}`);
  }
}
