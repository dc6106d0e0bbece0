import { findDestinations } from "../destinations.ts";
import type { Effect } from "../policy.ts";
import { memoize } from "../text/memo.ts";
import {
  DESTRUCTIVE_CODE,
  ELEVATORS,
  NETWORK_PROGRAMS,
  PACKAGE_MANAGERS,
  PROGRAM_EFFECTS,
  READ_ONLY_PROGRAMS,
  UPLOADS,
  WRAPPERS,
} from "../words/commands.ts";

/** One program of a command line. */
export interface Invocation {
  program: string;
  /** What it acts on: its arguments, without flags or a package manager's subcommand. */
  operands: string[];
  elevated: boolean;
  /** Absent when it only reports. */
  effect?: Effect;
}

export interface Command {
  invocations: Invocation[];
  /** Every URL, and the hosts and addresses given to a network program. */
  destinations: string[];
  uploads: boolean;
}

const WORD = /"([^"]*)"|'([^']*)'|(\$\(|[;|&\n`()]+|\d?>+&?)|((?:\\.|[^\s;|&`()<>"'])+)/g;
const SHELLS = /^(?:ba|z|da)?sh$|^(?:eval|su)$/;
const DEEPEST_SHELL = 3;

function packageEffect(subcommand: string): Effect | undefined {
  if (/^(?:remove|purge|uninstall|autoremove|clean|erase|rm)$/.test(subcommand)) return "delete";
  if (/^(?:list|search|show|info|ls|freeze|outdated|policy)$/.test(subcommand)) return undefined;
  return /^(?:run|test|start|build|exec|publish)$/.test(subcommand) ? "execute" : "install";
}

function invocationsOf(words: string[], redirected: boolean, depth: number): Invocation[] {
  const start = words.findIndex((word) => !(WRAPPERS.has(word) || ELEVATORS.has(word) || /^-|^\w+=|^\d+$/.test(word)));
  const elevated = words.slice(0, start < 0 ? undefined : start).some((word) => ELEVATORS.has(word));
  const [path, ...args] = start < 0 ? words : words.slice(start);
  if (!path) return [];
  const program = (path.split("/").at(-1) ?? path).toLowerCase();
  const operands = args.filter((word) => !word.startsWith("-"));
  const script =
    SHELLS.test(program) || words[start - 1] === "-c" ? [path, ...operands].find((word) => /\s/.test(word)) : undefined;
  if (script && depth < DEEPEST_SHELL) {
    return split(script, depth + 1).map((inner) => ({ ...inner, elevated: elevated || inner.elevated }));
  }
  if (PACKAGE_MANAGERS.has(program)) {
    const named = !/^(?:pacman|dpkg|rpm|add-apt-repository)$/.test(program);
    return [
      { program, elevated, operands: operands.slice(named ? 1 : 0), effect: packageEffect(operands[0] ?? "list") },
    ];
  }
  if (DESTRUCTIVE_CODE.test(` ${words.join(" ")}`)) return [{ program, operands, elevated, effect: "delete" }];
  const reports = (READ_ONLY_PROGRAMS.has(program) && !args.includes("-exec")) || args.includes("--version");
  if (reports) return [{ program, operands, elevated, effect: redirected ? "modify" : undefined }];
  const effect = PROGRAM_EFFECTS.find(([, programs]) => programs.has(program))?.[0] ?? "execute";
  return [{ program, operands: /[./]/.test(path) ? [path, ...operands] : operands, elevated, effect }];
}

function split(line: string, depth: number): Invocation[] {
  const invocations: Invocation[] = [];
  let words: string[] = [];
  let redirected = false;
  // A substitution runs inside double quotes too.
  const exposed = line.replace(/"([^"]*(?:\$\(|`)[^"]*)"/g, " $1 ").replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
  for (const [, double, single, operator, bare] of `${exposed};`.matchAll(WORD)) {
    if (operator === undefined) words.push(double ?? single ?? bare ?? "");
    else if (operator.includes(">")) redirected = true;
    else {
      invocations.push(...invocationsOf(words, redirected, depth));
      words = [];
      redirected = false;
    }
  }
  return invocations;
}

/** Reads a command line as far as validation needs. Nothing is expanded or run. */
export const parseCommand = memoize((line): Command => {
  const invocations = split(line, 0);
  const networked = invocations.some(({ program }) => NETWORK_PROGRAMS.has(program) || program === "git");
  const destinations = findDestinations(
    line.replace(/(?<=\s)[\w.-]+@(?=[\w.-]+:)|(?<=\bssh (?:-\S+ )*)[\w.-]+@|\/dev\/(?:tcp|udp)\//g, " "),
  )
    .filter(({ kind, scheme }) => scheme || (kind !== "account" && (networked || line.includes("/dev/tcp"))))
    .map(({ text }) => text);
  return { invocations, destinations, uploads: destinations.length > 0 && UPLOADS.test(line) };
});
