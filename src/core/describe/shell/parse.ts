import { findDestinations } from "../../policy/destinations.ts";
import type { Effect } from "../../policy/policy.ts";
import { memoize } from "../../text/memo.ts";
import { baseName } from "../../text/tokens.ts";
import {
  CARRIERS,
  DELETING_PROGRAMS,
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
} from "./programs.ts";

import { parseSql } from "./sql.ts";
import { type Words, wordsOfLine } from "./words.ts";

/** One program of a command line. */
export interface Invocation {
  program: string;
  /** What it acts on: its arguments, without flags or a package manager's subcommand. */
  operands: string[];
  /** The program and its arguments, without flags. */
  line: string;
  flags?: string[];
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

const SHELLS = /^(?:ba|z|da)?sh$|^(?:eval|su|iex|invoke-expression)$/;
/** A login name, or the device through which a shell opens a socket. */
const BEFORE_A_HOST = /(?<=\s)[\w.-]+@(?=[\w.-]+:)|(?<=\bssh (?:-\S{1,40} ){0,8})[\w.-]+@|\/dev\/(?:tcp|udp)\//g;
const COMMIT_MESSAGE = /(\bgit commit (?:-\w+ ){0,3}-a?m )(?:"[^"$`]*"|'[^']*')/g;
const DEEPEST_SHELL = 3;
/** Stands for a part of a line that does not parse. */
export const UNPARSED: Invocation = { program: "", operands: [], line: "", elevated: false };

function packageEffect(subcommand: string): Effect | undefined {
  if (/^(?:remove|purge|uninstall|autoremove|clean|erase|rm)$/.test(subcommand)) return "delete";
  if (/^(?:list|search|show|info|ls|freeze|outdated|policy)$/.test(subcommand)) return undefined;
  return /^(?:run|test|start|build|exec|publish)$/.test(subcommand) ? "execute" : "install";
}

/** What may stand before a program: a wrapper with its options, a variable for it. */
const isPrefix = (word: string, before: string | undefined): boolean =>
  [WRAPPERS, ELEVATORS].some((words) => words.has(word)) ||
  /^-|^\w+=|^\d+[smh]?$/.test(word) ||
  /^(?:-[ugI]|--user)$/.test(before ?? "");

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
  const option = /^(?:del|erase|rd|rmdir|dir)$/.test(program) ? /^-|^\/[a-z]$/i : /^-/;
  const operands = args.filter((word) => !option.test(word));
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
  const isVersionQuery = args.includes("--version") && !DELETING_PROGRAMS.has(program);
  const reports =
    (READ_ONLY_PROGRAMS.has(program) && !args.some((word) => /^-(?:exec|ok)/.test(word))) || isVersionQuery;
  if (reports) return { operands, effect: redirected ? "modify" : undefined };
  return { operands, effect: PROGRAM_EFFECTS.find(([, programs]) => programs.has(program))?.[0] ?? "execute" };
}

/** A program's name, without its folder, its Windows ending or the backslashes that a shell drops. */
function programOf(path: string): string {
  const isWindowsPath = /^(?:[a-z]:|\.{1,2})\\/i.test(path);
  return baseName(isWindowsPath ? path : path.replaceAll("\\", ""))
    .toLowerCase()
    .replace(/\.exe$/, "");
}

/** The deletions among what a program such as `ssh` or `docker exec` is given to run. */
function carriedDeletions(args: string[], depth: number): Invocation[] {
  const start = args.findIndex((word) => DELETING_PROGRAMS.has(word.toLowerCase()));
  const scripts = args.filter((word) => /\s/.test(word));
  return [
    ...(start < 0 ? [] : invocationsOf({ words: args.slice(start), redirected: false }, depth + 1)),
    ...scripts.flatMap((script) => split(script, depth + 1)),
  ].filter(({ effect }) => effect === "delete");
}

function invocationsOf({ words, input = [], redirected }: Words, depth: number): Invocation[] {
  const first = words.findIndex((word, index) => !isPrefix(word, words[index - 1]));
  const elevated = words.slice(0, first < 0 ? undefined : first).some((word) => ELEVATORS.has(word));
  const isModule = /^python[\d.]*$/.test(words[first] ?? "") && words[first + 1] === "-m" && words.length > first + 2;
  const [path, ...written] = words.slice(Math.max(0, first) + (isModule ? 2 : 0));
  if (!path) return [];
  const program = programOf(path);
  // To any program that does not merely copy it, its input may be a script.
  const args = READ_ONLY_PROGRAMS.has(program) || program === "tee" ? written : [...written, ...input];
  const runsScript = SHELLS.test(program) || words[first - 1] === "-c";
  const script = runsScript ? [path, ...args].find((word) => /\s/.test(word)) : undefined;
  if (script && depth < DEEPEST_SHELL) {
    return split(script, depth + 1).map((inner) => ({ ...inner, elevated: elevated || inner.elevated }));
  }
  const statement = args.find((word) => SQL_STATEMENT.test(word));
  if (statement && !READ_ONLY_PROGRAMS.has(program) && program !== "git") return parseSql(statement);
  const { operands, effect } = readProgram(program, args, redirected);
  const isOwnFile = effect === "execute" && /[./]/.test(path);
  const line = [program, ...args.filter((word) => !word.startsWith("-"))].join(" ");
  const readsScript = SHELLS.test(program) && !operands.length;
  const carries = effect === "execute" && CARRIERS.has(program) && depth < DEEPEST_SHELL;
  return [
    {
      program,
      line,
      flags: args.filter((word) => word.startsWith("-")),
      elevated,
      effect,
      readsScript,
      operands: isOwnFile ? [path, ...operands] : operands,
    },
    ...(carries ? carriedDeletions(args, depth) : []),
  ];
}

const split = (line: string, depth: number): Invocation[] =>
  wordsOfLine(line).flatMap((words) => (words ? invocationsOf(words, depth) : UNPARSED));

/** Reads a command line as far as validation needs. Nothing is run, and only its own variables are expanded. */
export const parseCommand = memoize((line): Command => {
  const invocations = SQL_STATEMENT.test(line) ? parseSql(line) : split(line, 0);
  const networked = invocations.some(({ program }) => NETWORK_PROGRAMS.has(program) || program === "git");
  const destinations = findDestinations(line.replace(COMMIT_MESSAGE, "$1").replace(BEFORE_A_HOST, " "))
    .filter(({ kind, scheme }) => scheme || (kind !== "account" && (networked || line.includes("/dev/tcp"))))
    .map(({ text }) => text);
  return { invocations, destinations, uploads: destinations.length > 0 && UPLOADS.test(line) };
});
