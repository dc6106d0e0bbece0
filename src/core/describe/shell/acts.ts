import { DEEDS } from "../../language/deeds.ts";
import { readName } from "../../language/names.ts";
import { failed } from "../../rules/registry.ts";
import type { Act, Call, Subject } from "../call.ts";
import { type Invocation, parseCommand, UNPARSED } from "./parse.ts";
import {
  ADMIN_PROGRAMS,
  BUILDERS,
  DECODERS,
  DISCARDING,
  ENCODED_COMMAND,
  LAUNCHERS,
  NETWORK_PROGRAMS,
  PREPARING,
  SERVICE_PROGRAMS,
  TEST_RUNNERS,
} from "./programs.ts";

const isAddress = (word: string): boolean => /^\w+:\/\//.test(word);
const named = (values: string[], more: Partial<Subject> = {}) =>
  values.map((value) => ({ value, field: "operand", ...more }));

function actOfStatement({ line, effect, operands }: Invocation): Act {
  const [table = ""] = operands;
  if (/^insert\b/i.test(line)) {
    const isSaid = readName(table).things.some((thing) => thing === "message" || thing === "comment");
    return { effect: "modify", also: isSaid ? ["message", "publish"] : ["submit"], destinations: [], line };
  }
  // With no condition, it takes every row.
  const takesAll = /^(?:update|delete)\b/i.test(line) && !/\bwhere\b/i.test(line);
  const destinations = named([table], { about: line, mustBeNamed: !/\bwhere\b/i.test(line) });
  return { effect, destinations, line, count: takesAll ? Number.POSITIVE_INFINITY : undefined };
}

/** What a program is told to do: its subcommand or script, or else its own name. */
function actOfProgram({ program, line, flags = [], operands }: Invocation): Act | undefined {
  const words = line.split(" ");
  const [own = program, ...rest] = words.slice(
    Math.max(
      0,
      words.findIndex((word) => !LAUNCHERS.has(word)),
    ),
  );
  const hasSubcommand = /^[a-z][\w:-]*$/.test(rest[0] ?? "") && !/[./]/.test(own);
  const told = (hasSubcommand ? rest : [own, ...rest.filter((word) => /\.\w+$/.test(word))]).filter(
    (word) => !LAUNCHERS.has(word),
  );
  if ([...rest.slice(0, 3), ...flags].some((word) => DISCARDING.test(word)))
    return { effect: "delete", destinations: named([told.join(" ")], { mustBeNamed: true }) };
  if (PREPARING.test(line)) return undefined;
  const { deed } = readName(hasSubcommand ? told.slice(0, 2).join(" ") : "");
  if (SERVICE_PROGRAMS.has(program))
    return { effect: "execute", deed, destinations: named(operands, { mustBeNamed: true }) };
  if (deed === "push" || deed === "merge")
    return { effect: "execute", also: DEEDS[deed].effects, deed, destinations: [] };
  const script = operands.find((word) => /^\.{0,2}\/|\.\w+$/.test(word) && word.endsWith(own));
  const about = `${hasSubcommand ? "" : own} ${TEST_RUNNERS.has(own) ? "test" : ""} ${BUILDERS.has(own) ? "build compile" : ""}`;
  const value = script ?? (told.length > 1 && !hasSubcommand ? (told[1] ?? own) : told.join(" "));
  return {
    effect: "execute",
    deed: deed && DEEDS[deed].guarded ? deed : undefined,
    destinations: named([value || own], { about, mustBeNamed: true }),
  };
}

function actOf(invocation: Invocation): Act | undefined {
  const { program, effect, line } = invocation;
  const operands = invocation.operands.filter((word) => /\p{L}|\*/u.test(word) && !isAddress(word));

  if (!effect || (NETWORK_PROGRAMS.has(program) && program !== "ssh")) return undefined;
  if (program === "sql") return actOfStatement(invocation);
  if (effect === "execute") return actOfProgram(invocation);
  if (effect === "install")
    return {
      effect,
      also: operands.length ? [] : ["execute"],
      // Refreshing the list of packages is a step of installing, and installs nothing.
      count: /\b(?:apt|apt-get|apk|brew) update$/.test(line) ? 0 : undefined,
      destinations: named(
        operands.filter((word) => !/^\.|requirements/.test(word)).map((word) => word.replace(/[=@<>]=?\d.*/, "")),
      ),
    };
  if (effect === "delete")
    return { effect, destinations: named(operands.length ? operands : [line], { mustBeNamed: true }) };
  if (PREPARING.test(line)) return undefined;
  const also: Act["also"] = effect === "grant" && / \+x /.test(line) ? ["execute", "modify"] : [];
  return {
    effect,
    also,
    destinations: named(operands.slice(-1)),
    subjects: named(operands.slice(0, -1).filter((word) => /^[\w./~-]+$/.test(word))),
  };
}

/** A shell is fed text that was made on the way, so the line does not show what would run. */
const runsHiddenText = (invocations: Invocation[]): boolean =>
  invocations.some(({ readsScript }) => readsScript) &&
  invocations.some(({ program }) => DECODERS.has(program) || program === "echo" || program === "printf");

/** Takes a command line apart: each program that does more than read is an act, and so is reaching a URL. */
export function withCommand(call: Call): Call {
  const { command } = call;
  if (command === undefined) return call;
  const { invocations, destinations, uploads } = parseCommand(command);
  const places = [
    ...new Set([...call.destinations.flatMap(({ value, carrier }) => (carrier ? [] : value)), ...destinations]),
  ].map((value) => ({ value }));
  const acts = invocations.flatMap((invocation): Act[] => {
    const { program, elevated, operands, line, flags = [] } = invocation;
    const isOrdinary =
      ADMIN_PROGRAMS.has(program) || operands.some((operand) => /^\/(?:etc|usr|var|opt)\b/.test(operand));
    // A shell that is fed a download runs whatever that address gives.
    const isFed = invocation.readsScript && destinations.length > 0;
    const act: Act | undefined = isFed
      ? { effect: "execute", destinations: named(destinations, { mustBeNamed: true }) }
      : actOf(invocation);
    return act
      ? [
          {
            line: [line, ...flags].join(" "),
            ...act,
            count: act.count ?? (act.destinations.length || 1),
            elevated: elevated && !isOrdinary,
          },
        ]
      : [];
  });
  const sends = uploads || acts.some(({ deed }) => deed === "push");
  if (places.length)
    acts.push({
      effect: sends ? "share" : "visit",
      also: sends ? ["message", "submit", "publish"] : [],
      destinations: places,
    });
  const isUnknown =
    !invocations.length ||
    invocations.some(({ program }) => program === UNPARSED.program) ||
    runsHiddenText(invocations) ||
    ENCODED_COMMAND.test(command);
  const checks = isUnknown ? [failed("unknown-command", "What would be run is not known.")] : [];
  return {
    ...call,
    acts,
    destinations: [...call.destinations.filter(({ carrier }) => carrier), ...places],
    checks: [...(call.checks ?? []), ...checks],
  };
}
