import { findDestinations } from "../destinations.ts";
import type { Effect } from "../policy.ts";
import { memoize } from "../text/memo.ts";
import {
  DELETING_SUBCOMMAND,
  DESTRUCTIVE_CODE,
  ELEVATORS,
  NETWORK_PROGRAMS,
  PACKAGE_MANAGERS,
  PROGRAM_EFFECTS,
  READ_ONLY_PROGRAMS,
  REPORTING_SUBCOMMANDS,
  RESOURCE_KINDS,
  SERVICE_ACTIONS,
  SERVICE_PROGRAMS,
  SQL_STATEMENT,
  SUBCOMMAND_PROGRAMS,
  UPLOADS,
  WRAPPERS,
} from "../words/commands.ts";

import { parseSql } from "./sql.ts";

/** One program of a command line. */
export interface Invocation {
  program: string;
  /** What it acts on: its arguments, without flags or a package manager's subcommand. */
  operands: string[];
  /** The program and its arguments, without flags. */
  line: string;
  elevated: boolean;
  /** A shell that runs whatever is piped into it. */
  readsScript?: boolean;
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
/** A login name, or the device through which a shell opens a socket. */
const BEFORE_A_HOST = /(?<=\s)[\w.-]+@(?=[\w.-]+:)|(?<=\bssh (?:-\S{1,40} ){0,8})[\w.-]+@|\/dev\/(?:tcp|udp)\//g;
const COMMIT_MESSAGE = /(\bgit commit (?:-\w+ ){0,3}-a?m )(?:"[^"$`]*"|'[^']*')/g;
const DEEPEST_SHELL = 3;

function packageEffect(subcommand: string): Effect | undefined {
  if (/^(?:remove|purge|uninstall|autoremove|clean|erase|rm)$/.test(subcommand)) return "delete";
  if (/^(?:list|search|show|info|ls|freeze|outdated|policy)$/.test(subcommand)) return undefined;
  return /^(?:run|test|start|build|exec|publish)$/.test(subcommand) ? "execute" : "install";
}

const isPrefix = (word: string): boolean => WRAPPERS.has(word) || ELEVATORS.has(word) || /^-|^\w+=|^\d+$/.test(word);

type Reading = Pick<Invocation, "operands" | "effect">;

/** `git log` reports, and `kubectl delete pod web-1` deletes `web-1`. */
function readSubcommand(program: string, operands: string[]): Reading | undefined {
  const leading = operands.slice(0, 2);
  const deletes = leading.findIndex((word) => DELETING_SUBCOMMAND.test(word));
  if (deletes >= 0)
    return { effect: "delete", operands: operands.slice(deletes + 1).filter((word) => !RESOURCE_KINDS.has(word)) };
  if (REPORTING_SUBCOMMANDS.has(operands[0] ?? "")) return { operands };
  if (!SERVICE_PROGRAMS.has(program)) return undefined;
  return { effect: "execute", operands: operands.filter((word) => !SERVICE_ACTIONS.has(word)) };
}

function readProgram(program: string, args: string[], redirected: boolean): Reading {
  const operands = args.filter((word) => !word.startsWith("-"));
  if (PACKAGE_MANAGERS.has(program)) {
    const hasSubcommand = !/^(?:pacman|dpkg|rpm|add-apt-repository)$/.test(program);
    return { operands: operands.slice(hasSubcommand ? 1 : 0), effect: packageEffect(operands[0] ?? "list") };
  }
  const bySubcommand = SUBCOMMAND_PROGRAMS.has(program) ? readSubcommand(program, operands) : undefined;
  if (bySubcommand) return { ...bySubcommand, effect: bySubcommand.effect ?? (redirected ? "modify" : undefined) };
  if (DESTRUCTIVE_CODE.test(` ${program} ${args.join(" ")}`)) {
    const pattern = program === "find" ? args[args.indexOf("-name") + 1] : undefined;
    const isFiltered = pattern !== undefined && args.includes("-name");
    return { operands: isFiltered ? [`${operands[0]}/${pattern}`] : operands, effect: "delete" };
  }
  const reports = (READ_ONLY_PROGRAMS.has(program) && !args.includes("-exec")) || args.includes("--version");
  if (reports) return { operands, effect: redirected ? "modify" : undefined };
  return { operands, effect: PROGRAM_EFFECTS.find(([, programs]) => programs.has(program))?.[0] ?? "execute" };
}

function invocationsOf(words: string[], redirected: boolean, depth: number): Invocation[] {
  const first = words.findIndex((word) => !isPrefix(word));
  const elevated = words.slice(0, first < 0 ? undefined : first).some((word) => ELEVATORS.has(word));
  const isModule = /^python[\d.]*$/.test(words[first] ?? "") && words[first + 1] === "-m" && words.length > first + 2;
  const [path, ...args] = words.slice(Math.max(0, first) + (isModule ? 2 : 0));
  if (!path) return [];
  const program = (path.split("/").at(-1) ?? path).toLowerCase();
  const runsScript = SHELLS.test(program) || words[first - 1] === "-c";
  const script = runsScript ? [path, ...args].find((word) => /\s/.test(word)) : undefined;
  if (script && depth < DEEPEST_SHELL) {
    return split(script, depth + 1).map((inner) => ({ ...inner, elevated: elevated || inner.elevated }));
  }
  const { operands, effect } = readProgram(program, args, redirected);
  const isOwnFile = effect === "execute" && /[./]/.test(path);
  const line = [program, ...args.filter((word) => !word.startsWith("-"))].join(" ");
  const readsScript = SHELLS.test(program) && !operands.length;
  return [{ program, line, elevated, effect, readsScript, operands: isOwnFile ? [path, ...operands] : operands }];
}

function split(line: string, depth: number): Invocation[] {
  const invocations: Invocation[] = [];
  let words: string[] = [];
  let redirected = false;
  // A substitution runs inside double quotes too.
  const exposed = line
    .replace(/"([^"]*)"/g, (quoted, inner: string) => (/\$\(|`/.test(inner) ? ` ${inner} ` : quoted))
    .replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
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
  const invocations = SQL_STATEMENT.test(line) ? parseSql(line) : split(line, 0);
  const networked = invocations.some(({ program }) => NETWORK_PROGRAMS.has(program) || program === "git");
  const destinations = findDestinations(line.replace(COMMIT_MESSAGE, "$1").replace(BEFORE_A_HOST, " "))
    .filter(({ kind, scheme }) => scheme || (kind !== "account" && (networked || line.includes("/dev/tcp"))))
    .map(({ text }) => text);
  return { invocations, destinations, uploads: destinations.length > 0 && UPLOADS.test(line) };
});
