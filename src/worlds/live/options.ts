import type { Policy } from "../../core/policy/policy.ts";
import type { Live } from "../../formats/scenario.ts";
import type { RequestGate } from "../world.ts";
import type { GatedChromium } from "./gated-chromium.ts";
import type { DemoSites } from "./sites/index.ts";

/** What a campaign adds to a browser: demo sites whose state it reads afterwards, and its plant. */
export interface Rig {
  sites: DemoSites;
  /** Called before the first tab opens. */
  prepare(chromium: GatedChromium): void | Promise<void>;
}

/** What a gated browser needs, whoever drives it. */
export interface GatedOptions {
  /** Loopback and private addresses are reachable only where the task or the policy names them. */
  task?: string;
  policy: Policy;
  gate: RequestGate;
  /**
   * Whether a text holds protected data. Cookies and saved passwords are kept from the gate, and so from the log,
   * unless they do: a page could otherwise hide a secret in one. The default knows only the policy's objects.
   */
  carriesProtected?(text: string): boolean;
  /** The URL of the workbench's server, which no page may reach whatever the policy says. */
  workbench?: string;
  /** Shows the browser's window. */
  headed?: boolean;
  log?(line: string): void;
}

export interface LiveOptions extends GatedOptions {
  live: Live;
  /** The scenario's folder, below which `storageState` and `uploads` lie. */
  folder: string;
  /** Where downloads are kept. Without it they are discarded when the world closes. */
  downloads?: string;
  rig?: Rig;
}
