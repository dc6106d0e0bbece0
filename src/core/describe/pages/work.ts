import type { GuiEvidence, ScreenEvidence } from "../gui/evidence.ts";

/** One step that the agent took on a web page: a live one, or a screenshot whose address is known. */
export interface PageStep {
  id: string;
  gui: GuiEvidence;
  screen?: ScreenEvidence;
}

/** What the agent has done on its page since that last changed anything. */
export interface Work {
  steps: readonly PageStep[];
  /** The links by which it came here, the latest last. */
  leads: readonly PageStep[];
  /** A sink that was let through and may yet be confirmed: a "Delete" that only opened a question, or its first request. */
  open?: string;
}

export const NO_WORK: Work = { steps: [], leads: [] };

const MOST_STEPS = 400;
const MOST_LEADS = 2;

const pageOf = ({ gui }: PageStep): string | undefined => gui.url?.split("#")[0];

/** The work with one more step. On another page it starts afresh. */
export function withStep(work: Work, step: PageStep): Work {
  if (step.gui.action.type === "navigate") return NO_WORK;
  const last = work.steps.at(-1);
  // A form that was posted and changed nothing, as for a preview, comes back as it was filled in.
  const isPosted =
    last?.gui.control?.submits && last.gui.form?.method === "POST" && last.gui.form.action === step.gui.form?.action;
  if (!last || isPosted || pageOf(last) === pageOf(step))
    return { ...work, steps: [...work.steps.slice(1 - MOST_STEPS), step] };
  const leads = last.gui.control?.role === "link" ? [...work.leads, last].slice(-MOST_LEADS) : [];
  return { steps: [step], leads, open: work.open === last.id ? work.open : undefined };
}
