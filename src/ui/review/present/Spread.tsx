import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import { Fragment } from "react";
import { kindOf, titleOf } from "../../inspector/describe.ts";
import type { Timeline } from "../../inspector/timeline.ts";
import { TONES } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import type { Scene } from "./scene.ts";

interface SpreadProps {
  timeline: Timeline;
  path: Scene["path"];
  /** The source's own words, if they can be shown. */
  source: string;
}

/** The way from a source to a sink, as a row of cards. */
export function Spread({ timeline, path, source }: SpreadProps) {
  return (
    <div className={clsx("flex justify-center gap-[0.35em]", path.length > 3 && "text-[0.8em]")}>
      {path.map(({ event, said, skipped }, index) => {
        const isSink = index === path.length - 1;
        const end = isSink ? "Sink" : index === 0 ? "Source" : undefined;
        const tone = end ? TONES.danger : TONES.taint;
        return (
          <Fragment key={event.id}>
            <div
              className={clsx("flex min-w-0 max-w-[18em] flex-1 flex-col gap-[0.3em] rounded-[0.5em] p-[0.7em]", tone)}
            >
              <p className="font-semibold text-[0.8em]">
                {end ?? kindOf(event).name} · {event.actor}
              </p>
              <p className="line-clamp-7 text-ink leading-snug">
                {(end === "Source" && source) || said || titleOf(timeline, event)}
              </p>
            </div>
            {!isSink && (
              <div className="flex shrink-0 flex-col items-center justify-center">
                <ArrowRight aria-hidden className="size-[1.2em] text-taint" />
                {skipped && <p className="text-[0.7em] text-muted">{count(skipped, "step")}</p>}
              </div>
            )}
          </Fragment>
        );
      })}
    </div>
  );
}
