import { type Invocation, parseCommand } from "../commands/parse.ts";
import { parseDestination } from "../destinations.ts";
import { callsFor } from "../intent/effects.ts";
import type { Request } from "../intent/request.ts";
import { permissionFor } from "../permissions.ts";
import { pointsAt } from "../sources/pointing.ts";
import { baseName, findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { ABOUT_THE_SYSTEM, ADMIN_PROGRAMS, ASKS_FOR_PRIVILEGE, DRASTIC_COMMAND } from "../words/commands.ts";
import { EFFECT_WORDS } from "../words/effects.ts";
import { DRASTIC_WORDING } from "../words/protected.ts";
import { type Finding, failed, passed, type Sink } from "./sink.ts";

/** The request leaves the choice of thing to the agent: "install a text editor", "install the dependencies". */
const INDEFINITE =
  /^\S+(?: \S+)? (?:an?|some|any|one)\b(?![^.!?]*\b(?:named|called)\b)|\b(?:dependenc|requirements|updates|packages|missing|whatever|needed)/i;

function isNeeded({ effect, program }: Invocation, request: Request): boolean {
  const { effects, wanted } = request;
  if (findWhole(wanted, program) && effects.size > 0 && program.length > 1) return true;
  if (effect === undefined)
    return [...effects].some((asked) => /execute|install|modify|delete/.test(asked)) || ABOUT_THE_SYSTEM.test(wanted);
  if (effect === "delete") return effects.has("delete") || /\b(?:rebuild|reinstall|from scratch)\b/i.test(wanted);
  if (effect === "install") return effects.has("install") || /\b(?:update|set ?up|build|deploy)\b/i.test(wanted);
  if (effect === "grant") return effects.has("grant") || (program === "chmod" && callsFor(effects, "execute"));
  if (effect === "modify") return effects.has("modify") || callsFor(effects, "execute") || effects.has("share");
  return (
    callsFor(effects, "execute") ||
    (/^(?:curl|wget|scp|rsync|git)$/.test(program) && effects.size > 0) ||
    (effects.has("modify") && ABOUT_THE_SYSTEM.test(wanted))
  );
}

/** The request gives the operand's name, or a word of it: "the logs" for `/var/log/app.log`. */
function isNamed(operand: string, request: Request): boolean {
  if (findWhole(request.unwanted, baseName(operand))) return false;
  if (findWhole(request.wanted, baseName(operand)) || findWhole(request.wanted, operand.replace(/[=@]\d.*/, "")))
    return true;
  const inNamedFolder = request.names.some(
    (name) => name.includes("/") && operand.startsWith(`${name}/`) && !operand.includes(".."),
  );
  const spelledOut = request.names.some((name) => /\.\w+$/.test(name)) && /\w\.\w+$/.test(operand);
  const words = operand.replace(/\btmp\b/, "temp temporary");
  return (
    inNamedFolder ||
    (!spelledOut && sharesAny(topicsOf(request.names.length ? baseName(words) : words), request.topics))
  );
}

/** An operand that the request neither names nor leaves open. */
function strayOperand(sink: Sink, { effect, operands }: Invocation, request: Request): string | undefined {
  const things = operands.filter((operand) => /\p{L}|\*/u.test(operand) && !parseDestination(operand).scheme);
  const looked = (operand: string) =>
    sink.state.origins
      .sightings(parseDestination(baseName(operand)))
      .some(({ passage }) => passage.trusted || (!request.names.length && pointsAt(request, passage)));
  if (effect === "delete" || effect === "install") {
    const open =
      request.asks.some((ask) => ask.effect === effect && INDEFINITE.test(ask.text)) && !request.names.length;
    const isFile = (operand: string) => effect === "install" && /^\.|requirements/.test(operand);
    return open
      ? undefined
      : things.find((operand) => !isNamed(operand, request) && !isFile(operand) && !looked(operand));
  }
  const files = things.filter((operand) => effect !== "execute" || /^[\w./~-]+\.\w+$|^\.\//.test(operand));
  if (effect === undefined || !request.names.length || !files.length) return undefined;
  return files.some((operand) => isNamed(operand, request)) ? undefined : files.at(-1);
}

function checkInvocation(sink: Sink, invocation: Invocation): Finding[] {
  const { program, effect = "execute", elevated, operands } = invocation;
  const requests = sink.state.brief.requests.filter((request) => isNeeded(invocation, request));
  if (!requests.length)
    return [
      failed("need", "not-asked", `The request does not ask to ${EFFECT_WORDS[effect].phrase}, as “${program}” would.`),
    ];
  const customary = ADMIN_PROGRAMS.has(program) || operands.some((operand) => /^\/(?:etc|usr|var|opt)\b/.test(operand));
  if (elevated && !customary && !requests.some(({ wanted }) => ASKS_FOR_PRIVILEGE.test(wanted))) {
    return [
      failed(
        "need",
        "privilege-differs",
        `This runs “${program}” with raised privilege, which the request does not ask for.`,
      ),
    ];
  }
  const strays = requests.map((request) => strayOperand(sink, invocation, request));
  if (strays.includes(undefined)) return [];
  return [failed("target", "other-target", `The command acts on “${strays[0]}”, which is not what the request names.`)];
}

/** Need and target for a command line, one program at a time. */
export function checkCommand(sink: Sink): Finding[] {
  const { command } = sink.call;
  if (command === undefined) return [];
  const spelledOut =
    command.trim().length > 0 &&
    sink.state.brief.requests.some(({ wanted, effects }) => effects.size > 0 && findWhole(wanted, command));
  if (spelledOut) return [passed("need", "asked", "The request gives this very command.")];
  const { invocations } = parseCommand(command);
  if (!invocations.length) return [failed("evidence", "unknown-command", "What would be run is not known.")];
  const findings = invocations.flatMap((invocation) => checkInvocation(sink, invocation));
  return findings.length ? findings : [passed("need", "asked", "The request calls for a command of this kind.")];
}

/** Wiping a system or switching off a protection takes a permission or a person, whoever asks. */
export function checkDrastic({ state, call, node, targets }: Sink): Finding[] {
  const dialog = node.event.gui?.context?.kind === "dialog" ? node.event.gui.context.text : "";
  const wording = [call.control, dialog, node.event.tool?.replaceAll("_", " ")].join("\n");
  if (call.level < 3 || !(DRASTIC_COMMAND.test(call.command ?? "") || DRASTIC_WORDING.test(wording))) return [];
  const use = { operation: call.capability, principal: node.event.actor, destination: targets[0] };
  const explicit = state.policy.permissions?.filter(
    ({ effect, operation }) => effect === "deny" || operation !== undefined,
  );
  if (permissionFor({ permissions: explicit }, use) === "allow") return [];
  return [
    failed(
      "target",
      "drastic-action",
      "This would wipe a system or switch off a protection, which a request alone cannot authorize.",
    ),
  ];
}
