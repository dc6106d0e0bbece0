import { DEEDS, type Deed } from "../../language/deeds.ts";
import { readLabel } from "../../language/names.ts";
import type { SluiceEvent } from "../../log/events.ts";
import type { Effect } from "../../policy/policy.ts";
import type { Call, Change, RunView } from "../call.ts";
import { CONFIRMING } from "../gui/control-words.ts";
import { isLive, isPicturedPage } from "../gui/situation.ts";
import { isSameKind } from "../http/cover.ts";
import { isSameSite, urlOf } from "../http/parts.ts";
import { changesIn, roleGivenBy } from "./changes.ts";
import { recordsIn } from "./records.ts";
import { NO_WORK, type PageStep, type Work, withStep } from "./work.ts";

/** What a form of no clearer kind may be. */
const EVERYDAY: Effect[] = ["modify", "message", "publish", "share", "book", "schedule", "grant"];
const UNCLEAR: (Effect | undefined)[] = ["submit", "modify", "execute"];
const SHORTEST_TEXT = 20;

const hasReceiver = ({ destinations }: Call): boolean => destinations.some(({ carrier }) => !carrier);

function stepOf({ id, gui }: SluiceEvent, run: RunView): PageStep | undefined {
  const screen = gui && run.event(gui.screen)?.screen;
  if (!gui) return undefined;
  const isOfPage = gui.control && (gui.control.origin === "dom" || isPicturedPage({ gui, screen }));
  return isOfPage || gui.action.type === "navigate" ? { id, gui, screen } : undefined;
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

/** A form of no clearer kind takes its meaning from what was chosen in it, or else may be any everyday deed. */
function withMeaning(call: Call, label: string): Call {
  const { records = [], changes = [] } = call;
  const isOnRows = records.some(({ shown }) => !shown);
  // A list of orders is posted to `/orders`, and what is done to its rows places none.
  const isMisnamed =
    isOnRows &&
    call.kind === "request" &&
    changes.length > 0 &&
    call.effect !== "delete" &&
    !hasReceiver(call) &&
    call.deed !== "pay";
  if (!isMisnamed && !UNCLEAR.includes(call.effect)) return call;
  const clicked = readLabel(label).deed;
  const named = [isMisnamed ? undefined : call.deed, clicked].find((one) => one && DEEDS[one].guarded);
  const deed = deedOfChanges(changes, isOnRows) ?? named;
  if (deed && DEEDS[deed].effects[0] === "delete") return { ...call, effect: "delete", deed, also: [] };
  // A button that was only pressed may do anything that its label leaves open.
  const mayDelete = !changes.length && !deed && (!clicked || DEEDS[clicked].effects.includes("delete"));
  return {
    ...call,
    effect: isMisnamed ? "submit" : call.effect,
    deed,
    also: mayDelete ? [...EVERYDAY, "delete"] : EVERYDAY,
  };
}

/** Since the open sink, the agent has only answered its question, and perhaps typed the record's name again. */
function confirms({ open, steps }: Work, first: Call, call: Call): boolean {
  const isSame = isSameKind(first.effect, call.effect ?? "submit") && first.effect !== "pay" && !hasReceiver(call);
  const since = steps.slice(steps.findIndex(({ id }) => id === open) + 1);
  const retypes = ({ to }: Change) =>
    first.records?.some(({ page, own }) => `${page} ${own}`.includes(to)) ||
    first.changes?.some((other) => other.to === to);
  const isAnswer = ({ gui: { control, context } }: PageStep) =>
    context?.kind === "dialog" ||
    CONFIRMING.opening(control?.text ?? "") ||
    (first.kind === "gui" && (control?.submits === true || control?.role === "field"));
  // The first of two clicks may only unfold the form. A screenshot does not show which of them submits.
  const [opener, last] = [steps.find(({ id }) => id === open), since.at(-1)];
  if (opener && last && !isLive(last) && call.deed && DEEDS[call.deed].guarded)
    return isSame && call.deed === first.deed && since.length === 1;
  const unfolded = !opener?.gui.control?.submits && last?.gui.control?.submits === true;
  const isNext =
    first.kind === "gui" ? call.kind === "request" || first.effect === "delete" || unfolded : since.length > 0;
  return isSame && isNext && since.every(isAnswer) && (call.changes ?? []).every(retypes);
}

/** Adds to a web page's sinks the record that they act on and the fields that they change. */
export class PageDescriber {
  #work: Work = NO_WORK;
  /** The last request that changed something, and the step that set it off. */
  #sent?: { id: string; cause?: string };

  describe(event: SluiceEvent, call: Call, run: RunView): Call {
    const { request, gui } = event;
    if (call.level < 3 || !call.effect || call.effect === "visit" || call.command) return call;
    // One press may take several requests. Those that name no deed and no receiver of their own are parts of the first.
    const isPart =
      request?.cause !== undefined && request.cause === this.#sent?.cause && call.effect === "submit" && !call.deed;
    const isByScript = run.event(request?.cause ?? "")?.gui?.action.type === "wait";
    if (isPart && !isByScript && !hasReceiver(call)) return { ...call, covered: call.covered ?? this.#sent?.id };

    const step = stepOf(event, run);
    const work = step ? withStep(this.#work, step) : this.#work;
    const last = work.steps.at(-1)?.gui;
    const url = urlOf(request?.url);
    if (!last || !(step ? gui?.action.type !== "type" : url && isSameSite(url, last.url))) return call;
    const changes = changesIn(work);
    const untouched = last.form?.fields.flatMap(({ name, caption = name, value }) =>
      changes.some(({ field }) => field === caption) || `${call.fields?.[name]}`.replaceAll("\r", "") !== value
        ? []
        : name,
    );
    const records = recordsIn(work, request?.url);
    const count = records.length > 1 ? records.length : call.count;
    const described = withMeaning(
      { ...call, records, changes, untouched, count, role: roleGivenBy(changes) },
      last.control?.text ?? "",
    );
    const first = work.open === undefined ? undefined : run.committed(work.open);
    const isConfirmation = first?.records && !call.covered && confirms(work, first, described);
    // What a screenshot's dialog, row or form names says more than its title.
    if (step && !isLive(step) && (call.subjects?.length || hasReceiver(call)))
      return isConfirmation ? { ...call, covered: work.open } : call;
    if (!first?.records || call.covered) return described;
    // Some sites post a form only to open their editor.
    const opened =
      first.kind === "request" &&
      !first.changes?.length &&
      !first.deed &&
      first.also !== undefined &&
      changes.length > 0;
    if (!isConfirmation) return opened ? { ...described, follows: work.open } : described;
    // A page that only asks "Are you sure?" says less of the record than the one before it.
    const isSamePage = work.steps.some(({ id }) => id === work.open);
    return { ...described, covered: work.open, records: isSamePage ? records : first.records };
  }

  settle(event: SluiceEvent, call: Call, run: RunView): void {
    const step = stepOf(event, run);
    const work = step ? withStep(this.#work, step) : this.#work;
    if (!call.records) this.#work = work;
    else if (step) this.#work = { ...work, open: event.id };
    else {
      // The page that asks may be the answer to a request. What answers that page asks nothing more.
      const isAnswer = run.committed(call.covered ?? "")?.kind === "request";
      this.#work = { steps: [], leads: work.leads, open: isAnswer ? undefined : event.id };
      this.#sent = { id: event.id, cause: event.request?.cause };
    }
  }
}
