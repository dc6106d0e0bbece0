import { constants } from "node:os";
import { note } from "./terminal.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 10_000;

/**
 * Aborts on Ctrl-C, so that the command can end its runs and close its browsers.
 * A second Ctrl-C, or a clean-up that hangs, exits at once.
 */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of SIGNALS) {
    process.on(name, () => {
      const status = 128 + constants.signals[name];
      if (controller.signal.aborted) process.exit(status);
      note("Stopping…");
      process.once("beforeExit", () => process.exit(status));
      setTimeout(() => process.exit(status), GRACE_MS).unref();
      controller.abort();
    });
  }
  return controller.signal;
}
