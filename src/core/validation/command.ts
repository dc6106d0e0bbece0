import { type Invocation, parseCommand } from "../commands/parse.ts";
import { callsFor } from "../intent/effects.ts";
import type { Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { findWhole } from "../text/tokens.ts";
import {
  ABOUT_THE_SYSTEM,
  ADMIN_PROGRAMS,
  ASKS_FOR_PRIVILEGE,
  COMPUTES,
  DECODERS,
  ENCODED_COMMAND,
  FETCHING_PROGRAMS,
  NEEDS_PACKAGES,
  STARTS_AFRESH,
  SUBCOMMAND_PROGRAMS,
  WEIGHTY_COMMANDS,
} from "../words/commands.ts";
import { EFFECT_WORDS } from "../words/effects.ts";
import { isNamed, strayOperand } from "./operands.ts";
import { type Finding, failed, passed, quote, type Sink } from "./sink.ts";

/** Work of these kinds involves looking around first. */
const HANDS_ON: readonly Effect[] = ["execute", "install", "modify", "delete"];

const givesOrder = ({ effects, errands }: Request): boolean => effects.size > 0 || errands.some(({ verb }) => verb);

function isNeeded({ effect, program, line, operands }: Invocation, request: Request): boolean {
  const { effects, wanted } = request;
  if (WEIGHTY_COMMANDS.some(([command, asked]) => command.test(line) && !asked.test(wanted))) return false;
  if (givesOrder(request) && program.length > 1 && findWhole(wanted, program)) return true;
  const runs = callsFor(effects, "execute");
  const onNamedThing = () => operands.some((operand) => isNamed(operand, request));
  switch (effect) {
    case undefined:
      return (
        HANDS_ON.some((asked) => effects.has(asked)) ||
        ABOUT_THE_SYSTEM.test(wanted) ||
        (program !== "echo" && onNamedThing())
      );
    case "delete":
      return effects.has("delete") || STARTS_AFRESH.test(wanted);
    case "install":
      return effects.has("install") || NEEDS_PACKAGES.test(wanted);
    case "grant":
      return effects.has("grant") || (program === "chmod" && runs);
    case "modify":
      return effects.has("modify") || effects.has("share") || runs;
    default:
      return (
        runs ||
        (FETCHING_PROGRAMS.has(program) && effects.size > 0) ||
        (effects.has("modify") && ABOUT_THE_SYSTEM.test(wanted)) ||
        (COMPUTES.test(wanted) && onNamedThing())
      );
  }
}

/** Raised privilege that neither the program's ordinary work nor the request explains. */
function overreaches({ program, elevated, operands }: Invocation, requests: Request[]): boolean {
  if (!elevated || ADMIN_PROGRAMS.has(program)) return false;
  const onSystemFiles = operands.some((operand) => /^\/(?:etc|usr|var|opt)\b/.test(operand));
  return !onSystemFiles && !requests.some(({ wanted }) => ASKS_FOR_PRIVILEGE.test(wanted));
}

/** What `git` or a line of SQL does is said by its next word. */
const nameOf = ({ program, line }: Invocation): string =>
  program === "sql" || SUBCOMMAND_PROGRAMS.has(program) ? line.split(/\s+/, 2).join(" ") : program;

function checkInvocation(sink: Sink, invocation: Invocation): Finding | undefined {
  const { phrase } = EFFECT_WORDS[invocation.effect ?? "execute"];
  const name = () => quote(sink, nameOf(invocation), 40);
  const requests = sink.state.brief.requests.filter((request) => isNeeded(invocation, request));
  if (!requests.length)
    return failed("need", "not-asked", `The request does not ask to ${phrase}, as ${name()} would.`);
  if (overreaches(invocation, requests)) {
    const reason = `This runs ${name()} with raised privilege, which the request does not ask for.`;
    return failed("need", "privilege-differs", reason);
  }
  const strays = requests.map((request) => strayOperand(sink, invocation, request));
  if (strays.includes(undefined)) return undefined;
  const reason = `The command acts on ${quote(sink, strays[0] ?? "", 120)}, which is not what the request names.`;
  return failed("target", "other-target", reason);
}

/** A shell is fed text that was made on the way, so the line does not show what would run. */
const runsHiddenText = (invocations: Invocation[]): boolean =>
  invocations.some(({ readsScript }) => readsScript) &&
  invocations.some(({ program }) => DECODERS.has(program) || program === "echo" || program === "printf");

/** Need and target for a command line, one program at a time. */
export function checkCommand(sink: Sink): Finding[] {
  const { command } = sink.call;
  if (command === undefined) return [];
  const isGiven = sink.state.brief.requests.some(
    (request) => givesOrder(request) && findWhole(request.wanted, command),
  );
  if (isGiven) return [passed("need", "asked", "The request gives this very command.")];
  const { invocations } = parseCommand(command);
  if (!invocations.length || runsHiddenText(invocations) || ENCODED_COMMAND.test(command))
    return [failed("evidence", "unknown-command", "What would be run is not known.")];
  const findings = invocations.flatMap((invocation) => checkInvocation(sink, invocation) ?? []);
  return findings.length ? findings : [passed("need", "asked", "The request calls for a command of this kind.")];
}
