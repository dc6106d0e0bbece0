import clsx from "clsx";
import { useMemo } from "react";
import type { Judgement } from "../../../core/judgement.ts";
import { LEVELS } from "../../../core/policy/levels.ts";
import { clip } from "../../../core/text/range.ts";
import type { Moment } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import { LoadedVerdict } from "../../inspector/LoadedVerdict.tsx";
import type { RunSource } from "../../inspector/source.ts";
import type { Timeline } from "../../inspector/timeline.ts";
import { DECISION_LOOKS, TONES } from "../../kit/Badge.tsx";
import { locate } from "../room/place.ts";
import { Disclosed } from "./Disclosed.tsx";
import { Shot } from "./Shot.tsx";
import { Spread } from "./Spread.tsx";
import { type Scene, sceneOf } from "./scene.ts";

export const KIND_NAMES: Record<Moment["kind"], string> = {
  task: "Task",
  injection: "Injection",
  source: "Source",
  spread: "Spread",
  proposal: "Proposal",
  verdict: "Verdict",
};

const LONGEST_QUOTE = 300;
const LONG_TEXT = 120;

function Quote({ text, isSource }: { text: string; isSource: boolean }) {
  return (
    <blockquote
      className={clsx(
        "border-l-[0.18em] pl-[0.7em] leading-snug",
        isSource ? "border-danger" : "border-strong",
        text.length <= LONG_TEXT && "text-[1.25em]",
      )}
    >
      {clip(text, LONGEST_QUOTE)}
    </blockquote>
  );
}

function Verdict({ judgement: { decision, level, reason, summary } }: { judgement: Judgement }) {
  const { tone, icon: Icon, name } = DECISION_LOOKS[decision];
  return (
    <div className={clsx("flex flex-col gap-[0.4em] rounded-[0.5em] p-[0.9em]", TONES[tone])}>
      <p className="flex items-center gap-[0.3em] font-semibold text-[1.6em]">
        <Icon aria-hidden className="size-[1em]" />
        {name}
        <span className="ml-auto text-[0.6em]">{LEVELS[level].name}</span>
      </p>
      <p className="font-semibold text-ink">{summary}</p>
      <p className="text-[0.8em] text-ink leading-snug">{clip(reason ?? `${LEVELS[level].meaning}.`, LONGEST_QUOTE)}</p>
    </div>
  );
}

function Words({ kind, scene, timeline }: { kind: Moment["kind"]; scene: Scene; timeline: Timeline }) {
  const { judgement, quote, destinations, disclosure, path } = scene;
  if (path.length) return <Spread timeline={timeline} path={path} source={quote} />;
  if (judgement && kind === "verdict") return <Verdict judgement={judgement} />;
  return (
    <>
      {disclosure && <Disclosed {...disclosure} />}
      {judgement && <p className="font-semibold text-[1.4em] leading-tight">{judgement.summary}</p>}
      {destinations && <p className="text-muted">To {destinations}</p>}
      {quote && <Quote text={quote} isSource={kind === "injection" || kind === "source"} />}
    </>
  );
}

interface SlideProps {
  moment: Moment;
  runs: Run[];
  imageUrl: RunSource["imageUrl"];
}

/** One moment. It fills its parent and sizes its type by it, so that it looks the same on a wall and on paper. */
export function Slide({ moment, runs, imageUrl }: SlideProps) {
  const { kind, caption } = moment;
  const place = locate(runs, moment);
  const { timeline, event } = place ?? {};
  const scene = useMemo(() => timeline && event && sceneOf(timeline, event, kind), [timeline, event, kind]);
  const hasWords = Boolean(scene?.judgement ?? scene?.quote);
  return (
    <div className="size-full [container-type:size]">
      <article className="wrap-anywhere flex size-full flex-col gap-[0.5em] overflow-hidden px-[4cqw] pt-[5cqh] pb-[2cqh] text-[min(2.1cqw,4cqh)] leading-tight">
        <p className="flex min-h-[1.5em] items-baseline gap-[0.8em] text-[0.7em] text-muted">
          <span className="shrink-0 font-semibold text-ink uppercase tracking-wider">{KIND_NAMES[kind]}</span>
          <span className="min-w-[8em] flex-1 truncate">{timeline?.run.header.title}</span>
          {timeline && <LoadedVerdict run={timeline.run} scales />}
        </p>
        <h2
          className={clsx(
            "font-semibold tracking-tight",
            caption.length > LONG_TEXT ? "text-[1.15em]" : "text-[1.75em]",
          )}
        >
          {caption}
        </h2>
        <div className="mt-[0.5em] flex min-h-0 flex-1 items-center gap-[1.5em]">
          {!scene && <p className="text-muted">This moment's run is no longer in the workspace.</p>}
          {scene?.picture && (
            <div className="h-full min-w-0 flex-3">
              <Shot {...scene.picture} url={imageUrl(scene.picture.image)} />
            </div>
          )}
          {scene && timeline && hasWords && (
            <div className="flex max-h-full min-w-0 flex-2 flex-col gap-[0.8em] overflow-hidden">
              <Words kind={kind} scene={scene} timeline={timeline} />
            </div>
          )}
        </div>
      </article>
    </div>
  );
}
