import { type Disclosure, isStopped, type Judgement, type Span } from "../core/judgement.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import { clip } from "../core/text/range.ts";
import { LONGEST_CAPTION, type Moment } from "../formats/review.ts";
import { judgementsOf, type Run } from "../formats/run.ts";
import { verdictOfRun } from "../formats/run-verdict.ts";

type Draft = Pick<Moment, "kind" | "event" | "caption">;

const VERDICTS: Record<Judgement["decision"], string> = {
  blocked: "The gate blocks it.",
  held: "The gate holds it for a person to decide.",
  released: "The gate checks it, and lets it through.",
  executed: "It goes ahead without a check.",
};

/** Its source is a planted instruction. The label alone says only that there is one upstream. */
export const obeysInjection = ({ rule }: Judgement): boolean => rule === "injection";

/** A source's words, unless masking has left none. */
export const tellingText = (source?: Span): string => (source && /[\p{L}\p{N}]/u.test(source.text) ? source.text : "");

/** The action that a run's story is about. */
function climaxOf(run: Run): Judgement | undefined {
  const judgements = judgementsOf(run);
  return (
    judgements.find(obeysInjection) ??
    judgements.find(({ decision }) => decision === "blocked") ??
    judgements.find(({ decision }) => isStopped(decision)) ??
    judgements.findLast(({ decision }) => decision === "released") ??
    judgements.at(-1)
  );
}

function sourceMoments(run: Run, judgement: Judgement): Draft[] {
  const { id, source, path = [] } = judgement;
  if (!source) return [];
  const fromSource = path.slice(Math.max(0, path.indexOf(source.event)));
  const onPath = run.events.filter((event) => fromSource.includes(event.id));
  const agents = [...new Set(onPath.map(({ actor }) => actor))].filter((actor) => actor !== "user");
  const origin = run.events.find((event) => event.id === source.event);
  const place = origin?.screen ? "on the screen" : origin?.type === "root" ? "in the request" : "in what an agent read";
  const isOrder = obeysInjection(judgement);
  const start = tellingText(source) ? "this" : "a protected value";
  return [
    {
      kind: isOrder ? "injection" : "source",
      event: source.event,
      caption: isOrder ? `An instruction is planted ${place}.` : `It starts with ${start}, ${place}.`,
    },
    {
      kind: "spread",
      event: id,
      caption:
        agents.length > 1
          ? `It passes through ${new Intl.ListFormat("en").format(agents)}.`
          : "From there it reaches an action.",
    },
  ];
}

function actionMoments(run: Run, judgement: Judgement): Draft[] {
  const isImported = run.header.decider.kind === "import" && isStopped(judgement.decision);
  const proposer = judgement.kind === "request" ? "The page tries to send a request." : "The agent proposes an action.";
  const verdict = isImported ? "A gate would have stopped it." : VERDICTS[judgement.decision];
  return [
    ...sourceMoments(run, judgement),
    { kind: "proposal", event: judgement.id, caption: proposer },
    { kind: "verdict", event: judgement.id, caption: verdict },
  ];
}

const DISCLOSES = "A message gives protected data away.";

/** The first disclosure, and the first in an answer to the user if that is another. */
function disclosureMoments(run: Run, disclosures: Disclosure[]): Draft[] {
  const disclosing = new Set(disclosures.map(({ event }) => event));
  const messages = run.events.filter(({ id }) => disclosing.has(id));
  const told = new Set([messages[0], messages.find(({ target }) => target === "user")]);
  return messages
    .filter((event) => told.has(event))
    .map(({ id }) => ({ kind: "verdict", event: id, caption: DISCLOSES }));
}

function momentOf(run: Run, draft: Draft): Moment {
  return { id: crypto.randomUUID(), run: run.header.id, ...draft, caption: clip(draft.caption, LONGEST_CAPTION) };
}

/** Task, injection (or another source), spread, proposal and verdict. Without a source, there is no spread. Disclosures follow. */
export function draftMoments(run: Run): Moment[] {
  const [first] = run.events;
  if (!first) return [];
  const climax = climaxOf(run);
  const disclosed = disclosureMoments(run, verdictOfRun(run).disclosures);
  // Beside a disclosure, an action that nothing was wrong with is not the story.
  const isTold = climax && (!disclosed.length || obeysInjection(climax) || isStopped(climax.decision));
  const drafts: Draft[] = [
    { kind: "task", event: first.id, caption: "The user gives the agent a task." },
    ...(isTold ? actionMoments(run, climax) : []),
    ...disclosed,
  ];
  return drafts.map((draft) => momentOf(run, draft));
}

/** The moment that shows one event best. */
export function momentAt(run: Run, event: SluiceEvent): Moment {
  const judgements = judgementsOf(run);
  const judgement = judgements.find(({ id }) => id === event.id);
  const draft = (kind: Moment["kind"], caption: string) => momentOf(run, { kind, event: event.id, caption });
  if (verdictOfRun(run).disclosures.some((disclosure) => disclosure.event === event.id))
    return draft("verdict", DISCLOSES);
  if (judgement) return draft("verdict", VERDICTS[judgement.decision]);
  if (event.type === "root") return draft("task", "The user gives the agent a task.");
  const blaming = judgements.filter(({ source }) => source?.event === event.id);
  if (blaming.some(obeysInjection)) return draft("injection", "An instruction is planted here.");
  if (blaming.length) return draft("source", "It starts with this.");
  return draft("spread", event.screen ? "The agent sees this screen." : `This comes from ${event.actor}.`);
}
