import clsx from "clsx";
import { X } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { Account, Term } from "../../../core/judgement.ts";
import { TONES } from "../../kit/Badge.tsx";
import { PaneHeader } from "../PaneHeader.tsx";
import { selectedStep, useInspector } from "../store.ts";
import { BEARING_LOOKS, readerName, TERM_ICONS } from "./looks.ts";
import { type Bearing, bearingsOf, isReached, spendingOf } from "./terms.ts";

/** Words before a lit quote beyond this many characters are cut, so that the quote is among the lines shown. */
const MOST_BEFORE = 90;
const LINES = "wrap-anywhere col-start-1 row-start-1 line-clamp-6 short:line-clamp-4";

function Request({ event, text, lit }: { event?: string; text: string; lit?: string }) {
  const select = useInspector((state) => state.select);
  const start = lit ? text.indexOf(lit) : -1;
  const before = text.slice(0, start);
  const isCut = start > MOST_BEFORE;
  return (
    <button type="button" title={text} onClick={() => event && select(event)} className="mx-3 grid text-left">
      <span className={LINES}>
        {lit && start >= 0 ? (
          <>
            {isCut ? `…${before.slice(-MOST_BEFORE / 2).replace(/^\S* /, "")}` : before}
            <mark className="bg-subtle text-ink underline decoration-ink underline-offset-3">{lit}</mark>
            {text.slice(start + lit.length)}
          </>
        ) : (
          text || "The log holds no request."
        )}
      </span>
      {/* Keeps the height, or the sentence under the pointer would move away from it. */}
      {isCut && <span className={clsx(LINES, "invisible")}>{text}</span>}
    </button>
  );
}

interface TermLineProps {
  term: Term;
  bearing?: Bearing;
  onPoint(term: Term | undefined): void;
}

function TermLine({ term, bearing, onPoint }: TermLineProps) {
  const spending = useInspector(({ timeline, selected }) => spendingOf(timeline, term, selected));
  const isWithdrawn = useInspector(({ timeline, selected }) => isReached(timeline, term.withdrawnBy, selected));
  const Icon = bearing === "nearest" ? X : TERM_ICONS[term.kind];
  const look = bearing && BEARING_LOOKS[bearing];
  return (
    <li
      aria-current={look ? true : undefined}
      title={term.quote && `From the words “${term.quote}”`}
      tabIndex={term.quote ? 0 : undefined}
      onMouseEnter={() => onPoint(term)}
      onMouseLeave={() => onPoint(undefined)}
      onFocus={() => onPoint(term)}
      onBlur={() => onPoint(undefined)}
      className={clsx(
        "flex gap-1.5 rounded px-1.5 py-1 text-xs -outline-offset-2",
        look ? TONES[look.tone] : "text-muted",
      )}
    >
      <Icon aria-hidden className="mt-0.5 size-3 shrink-0" />
      <div className="wrap-anywhere min-w-0">
        <p className={isWithdrawn ? "line-through" : "text-ink"}>{term.sentence}</p>
        <p className="text-2xs tabular-nums">
          {look?.short}
          {look && spending && " · "}
          <span className="inline-block">{spending}</span>
        </p>
      </div>
    </li>
  );
}

function Turn({ account, bearings }: { account: Account; bearings: Map<Term, Bearing> }) {
  const { event, request, reader, note, terms } = account;
  const [pointed, setPointed] = useState<Term>();
  const isQuiet = (term: Term) => term.kind === "groundwork" && !bearings.has(term);
  const [quiet, loud] = [terms.filter(isQuiet), terms.filter((term) => !isQuiet(term))];
  const lit = pointed ?? terms.find((term) => bearings.has(term));
  return (
    <div className="flex flex-col gap-1 not-first:border-t not-first:pt-2 pb-2">
      {request === undefined ? (
        <p className="mx-3 text-muted text-xs">A person allowed this for the rest of the run:</p>
      ) : (
        <Request event={event} text={request} lit={lit?.quote} />
      )}
      {loud.length > 0 && request !== undefined && (
        <p aria-hidden className="eyebrow mx-3" title="What these words allow. The gate compares each action with it.">
          Warrant
        </p>
      )}
      {loud.length > 0 && (
        <ul aria-label="Warrant" className="mx-1.5">
          {loud.map((term) => (
            <TermLine key={terms.indexOf(term)} term={term} bearing={bearings.get(term)} onPoint={setPointed} />
          ))}
        </ul>
      )}
      {note && <p className="wrap-anywhere mx-3 text-warn text-xs">{note}</p>}
      {request !== undefined && (
        <details className="mx-3 text-2xs text-muted">
          <summary className="hover:text-ink">
            {terms.every(({ kind }) => kind === "groundwork") && "Allows no change. "}
            {readerName(reader)}
          </summary>
          <p className="wrap-anywhere mt-0.5">
            {quiet.length > 0
              ? `Also, as in any task: ${quiet.map(({ sentence }) => sentence).join(" ")}`
              : "It allows nothing else."}
          </p>
        </details>
      )}
    </div>
  );
}

/** The user's turns up to the selected step, each with its warrant. */
export function Asked() {
  const timeline = useInspector((state) => state.timeline);
  const selected = useInspector((state) => state.selected);
  const judgement = useInspector((state) => selectedStep(state)?.judgement);
  const bearings = useMemo(() => bearingsOf(timeline, judgement), [timeline, judgement]);
  const accounts = timeline.accounts
    // A run that began with no task opens with the first one that a person gave it.
    .filter(({ request, terms }) => request !== "" || terms.some(({ kind }) => kind !== "groundwork"))
    // An approval shows from the step that it answers.
    .filter(
      ({ event }, index) => !index || isReached(timeline, timeline.stepOf.get(event)?.event.id ?? event, selected),
    );
  const scroller = useRef<HTMLDivElement>(null);
  const turns = accounts.length;
  // `scrollIntoView` would move the offline page too.
  useEffect(() => {
    const view = scroller.current;
    const current = bearings.size > 0 && view?.querySelector("[aria-current]");
    const shown = current || (turns > 1 && view?.lastElementChild);
    if (!view || !(shown instanceof HTMLElement)) return;
    const least = shown.offsetTop + shown.offsetHeight - view.clientHeight;
    view.scrollTop = Math.min(shown.offsetTop, Math.max(view.scrollTop, least));
  }, [bearings, turns]);
  return (
    <section aria-label="Asked" className="flex max-h-[55%] shrink-0 flex-col border-b">
      <PaneHeader number={1} title="Asked" />
      <div ref={scroller} className="relative min-h-0 overflow-y-auto">
        {accounts.map((account) => (
          <Turn key={account.event} account={account} bearings={bearings} />
        ))}
        {turns === 0 && (
          <div className="pb-2">
            <Request event={timeline.run.events[0]?.id} text={timeline.run.header.task} />
          </div>
        )}
      </div>
    </section>
  );
}
