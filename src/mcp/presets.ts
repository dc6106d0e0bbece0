import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Policy, ToolRule } from "../core/policy/policy.ts";
import { loadPreset } from "../formats/policy-file.ts";
import type { ServerSpec } from "./servers.ts";

type Rules = Record<string, ToolRule>;

export interface PlannedServer {
  spec: ServerSpec;
  /** Goes before each of its tools' names, where an earlier server of the same kind has those names. */
  prefix: string;
  /** Its preset's rules, under the names that the client sees. */
  rules: Rules;
  /** It is Playwright's server, and can be pointed at the gated browser. */
  usesGatedBrowser: boolean;
}

const PLAYWRIGHT = "mcp-playwright";

/** A server is known by the command that the user wrote, never by what it says of itself. */
const PACKAGES: [string, RegExp][] = [
  [
    "mcp-filesystem",
    /(^|\/)(@modelcontextprotocol\/server-filesystem([@/]|$)|mcp-server-filesystem$|mcp\/filesystem(:|$))/,
  ],
  [PLAYWRIGHT, /(^|\/)(@playwright\/mcp([@/]|$)|playwright-mcp$|mcp-server-playwright$)/],
];

/** These hand their environment on, and with it the gated browser's address. A container would not. */
const LAUNCHER = /^(node|npx|pnpx|pnpm|npm|yarn|bunx|cmd|playwright-mcp|mcp-server-playwright)(\.exe|\.cmd)?$/;
const OWN_BROWSER = /^(--|PLAYWRIGHT_MCP_)(cdp.endpoint|endpoint|extension|config)/i;

/** The tools whose every effect is an input, a script or a request, and so meets the browser's two gates. */
const WITHIN_THE_PAGE =
  /browser_(click|drag|drop|evaluate|file_upload|fill_form|handle_dialog|navigate|press_key|select_option|tabs|type|mouse_\w+)$/;

function presetOf(spec: ServerSpec): string | undefined {
  if (!("command" in spec)) return undefined;
  // What comes after the package is its arguments, such as a folder to serve.
  const words = [spec.command, ...spec.args].map((word) => word.replaceAll("\\", "/"));
  return words.map((word) => PACKAGES.find(([, pattern]) => pattern.test(word))?.[0]).find(Boolean);
}

const canUseGatedBrowser = (spec: ServerSpec): boolean =>
  "command" in spec &&
  LAUNCHER.test(basename(spec.command)) &&
  ![...spec.args, ...Object.keys({ ...process.env, ...spec.env })].some((word) => OWN_BROWSER.test(word));

export const prefixOf = ({ name }: ServerSpec): string => `${name.replace(/[^\w-]/g, "_")}_`;

export function planServers(specs: ServerSpec[]): PlannedServer[] {
  const presets = specs.map(presetOf);
  return specs.map((spec, at) => {
    const preset = presets[at];
    const prefix = preset && presets.indexOf(preset) < at ? prefixOf(spec) : "";
    const rules = Object.entries((preset && loadPreset(preset).tools) || {});
    return {
      spec,
      prefix,
      rules: Object.fromEntries(rules.map(([name, rule]) => [prefix + name, rule])),
      usesGatedBrowser: preset === PLAYWRIGHT && canUseGatedBrowser(spec),
    };
  });
}

/** Judging such a call by its name as well would hold every click. It may still save its result to a file. */
const leftToTheBrowser = (name: string): ToolRule => ({
  capability: "retrieve",
  ...(name.endsWith("evaluate") ? { effect: "modify", destination: ["filename"] } : { effect: "visit" }),
});

/** The user's policy, with the servers' presets for the tools that it does not describe otherwise. */
export function withPresets(policy: Policy, servers: PlannedServer[]): Policy {
  const tools = { ...policy.tools };
  for (const { rules, usesGatedBrowser } of servers) {
    for (const [name, rule] of Object.entries(rules)) {
      const { pin, ...own } = tools[name] ?? rule;
      if (!isDeepStrictEqual(own, rule)) continue;
      tools[name] = {
        ...(usesGatedBrowser && WITHIN_THE_PAGE.test(name) ? leftToTheBrowser(name) : rule),
        ...(pin && { pin }),
      };
    }
  }
  return { ...policy, tools };
}
