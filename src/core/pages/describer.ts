import type { Call, Change, RunView } from "../describe/call.ts";
import type { SluiceEvent } from "../events.ts";
import { CONFIRMING } from "../gui/control-words.ts";
import { DEEDS, type Deed } from "../language/deeds.ts";
import { readLabel } from "../language/names.ts";
import type { Effect } from "../policy.ts";
import { isSameKind } from "../requests/cover.ts";
import { isSameSite, urlOf } from "../requests/parts.ts";
import { changesIn, roleGivenBy } from "./changes.ts";
import { recordsIn } from "./records.ts";
import { NO_WORK, type PageStep, type Work, withStep } from "./work.ts";

/** What a form of no clearer kind may be. */
const EVERYDAY: Effect[] = ["modify", "message", "publish", "share", "book", "schedule", "grant"];
const SHORTEST_TEXT = 20;

function stepOf({ id, gui }: SluiceEvent, run: RunView): PageStep | undefined {
  const screen = gui && run.event(gui.screen)?.screen;
  return gui && (gui.control?.origin === "dom" || gui.action.type === "navigate") ? { id, gui, screen } : undefined;
}

/** A list of actions names its deed in the chosen option, and saving a page without its text deletes it. */
function deedOfChanges(changes: Change[], isOnRows: boolean): Deed | undefined {
  if (
    changes.some(({ from = "", to }) => from.length >= SHORTEST_TEXT && !to.trim()) &&
    changes.every(({ kind }) => kind === "text")
  )
    return "delete";
  const chosen = changes.flatMap(
    ({ kind, to }) => (kind === "choice" && isOnRows && readLabel(to.replaceAll("_", " ")).deed) || [],
  );
  return chosen.find((deed) => DEEDS[deed].effects[0] === "delete" || DEEDS[deed].guarded);
}

/** Adds to a live page's sinks the record that they act on and the fields that they change. */
export class PageDescriber {
  #work: Work = NO_WORK;

  describe(event: SluiceEvent, call: Call, run: RunView): Call {
    const step = stepOf(event, run);
    const work = step ? withStep(this.#work, step) : this.#work;
    const last = work.steps.at(-1);
    const url = urlOf(event.request?.url);
    const isOwn = step ? event.gui?.action.type !== "type" : url && isSameSite(url, last?.gui.url);
    if (call.level < 3 || !isOwn || !last || !call.effect || call.effect === "visit" || call.command) return call;
    const changes = changesIn(work);
    const records = recordsIn(work, event.request?.url);
    const untouched = last.gui.form?.fields.flatMap(({ name, caption = name, value }) =>
      changes.some(({ field }) => field === caption) || call.fields?.[name] !== value ? [] : name,
    );
    const described: Call = {
      ...call,
      records,
      changes,
      untouched,
      role: roleGivenBy(changes),
      covered: call.covered ?? this.#confirmed(work, call, changes, run),
    };
    if (records.length > 1) described.count = records.length;
    if (call.effect !== "submit" && call.effect !== "modify") return described;
    const clicked = readLabel(last.gui.control?.text ?? "").deed;
    const deed =
      deedOfChanges(
        changes,
        records.some(({ shown }) => !shown),
      ) ?? [call.deed, clicked].find((one) => one && DEEDS[one].guarded);
    if (deed && DEEDS[deed].effects[0] === "delete") return { ...described, effect: "delete", deed, also: [] };
    // A button that was only pressed may do anything that its label leaves open.
    const mayDelete = !changes.length && !deed && (!clicked || DEEDS[clicked].effects.includes("delete"));
    return { ...described, deed, also: mayDelete ? [...EVERYDAY, "delete"] : EVERYDAY };
  }

  /** The sink that this one only confirms: nothing was set since, but perhaps the record's name typed again. */
  #confirmed({ open, steps }: Work, call: Call, changes: Change[], run: RunView): string | undefined {
    const first = open === undefined ? undefined : run.committed(open);
    const isSame = first?.records && isSameKind(first.effect, call.effect ?? "submit") && first.effect !== "pay";
    if (!isSame || call.destinations.some(({ carrier }) => !carrier)) return undefined;
    const at = steps.findIndex(({ id }) => id === open);
    const since = steps.slice(at + 1);
    const retypes = ({ to }: Change) =>
      first.records?.some(({ page, own }) => `${page} ${own}`.includes(to)) ||
      first.changes?.some((other) => other.to === to);
    const isAnswer = ({ gui: { control, context } }: PageStep) =>
      context?.kind === "dialog" ||
      CONFIRMING.opening(control?.text ?? "") ||
      (first.kind === "gui" && (control?.submits === true || control?.role === "field"));
    return (since.length > 0 || first.kind === "gui") &&
      since.length < 40 &&
      since.every(isAnswer) &&
      changes.every(retypes) &&
      (first.kind === "gui" || call.kind === "request")
      ? open
      : undefined;
  }

  settle(event: SluiceEvent, call: Call, run: RunView): void {
    const step = stepOf(event, run);
    const work = step ? withStep(this.#work, step) : this.#work;
    if (!call.records) this.#work = work;
    else if (step) this.#work = { ...work, open: event.id };
    // The page that asks "Are you sure?" may be the answer to a request.
    else this.#work = { steps: [], leads: work.leads, open: call.covered ? undefined : event.id };
  }
}
