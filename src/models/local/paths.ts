import { join, resolve } from "node:path";
import envPaths from "env-paths";

export const cacheFolder = (): string => resolve(process.env.SLUICE_CACHE || envPaths("sluice", { suffix: "" }).cache);

/** The Python environment that holds the model server. */
export const serverFolder = (): string => join(cacheFolder(), "model-server");

export const serverPython = (): string =>
  process.platform === "win32" ? join(serverFolder(), "Scripts", "python.exe") : join(serverFolder(), "bin", "python");

export const weightsFolder = (hubName: string): string => join(cacheFolder(), "models", hubName.replace("/", "--"));
