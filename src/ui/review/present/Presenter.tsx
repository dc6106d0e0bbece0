import { ChevronLeft, ChevronRight, Maximize, ScanSearch, X } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Presentation } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import type { RunSource } from "../../inspector/source.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { dismissToasts, toastError } from "../../kit/Toasts.tsx";
import { go, routes } from "../../routes.ts";
import { reviewLinks } from "../room/links.ts";
import { locate } from "../room/place.ts";
import { keepPlace } from "./ResumeButton.tsx";
import { Slide } from "./Slide.tsx";
import { sceneOf } from "./scene.ts";

interface PresenterProps {
  presentation: Presentation;
  runs: Run[];
  imageUrl: RunSource["imageUrl"];
  /** The moment that the address names. */
  index: number;
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(toastError);
}

function end(): void {
  keepPlace();
  go(reviewLinks.room);
}

/** Takes the focus, so that Space does not press the button that opened it, and clears away old messages and the top bar. */
function useStage() {
  const stage = useRef<HTMLElement>(null);
  useEffect(() => {
    stage.current?.focus();
    dismissToasts();
    const bar = document.querySelector("header");
    bar?.toggleAttribute("inert", true);
    return () => bar?.removeAttribute("inert");
  }, []);
  return stage;
}

/** The presentation, over the whole window. */
export function Presenter({ presentation: { title, moments }, runs, imageUrl, index: addressed }: PresenterProps) {
  const stage = useStage();
  const [isBlank, setBlank] = useState(false);
  // The address changes a moment later, and a quick second press must start from the first.
  const [wanted, setWanted] = useState(addressed);
  useLayoutEffect(() => setWanted(addressed), [addressed]);
  const last = moments.length - 1;
  const index = Math.min(wanted, last);
  const moment = moments[index];

  function show(chosen: number) {
    const next = isBlank ? index : Math.max(0, Math.min(chosen, last));
    setBlank(false);
    setWanted(next);
    go(reviewLinks.present(next), { replace: true });
  }
  function inspect() {
    const place = moment && locate(runs, moment);
    if (!place) return end();
    keepPlace(index);
    go(routes.run(moment.run, moment.event, { stop: sceneOf(place.timeline, place.event, moment.kind).sourceOf }));
  }

  useShortcuts("Presenting", [
    { keys: ["PageDown", "ArrowRight", "ArrowDown", " "], does: "Next moment", run: () => show(index + 1) },
    { keys: ["PageUp", "ArrowLeft", "ArrowUp"], does: "Previous moment", run: () => show(index - 1) },
    { keys: ["Home"], does: "First moment", run: () => show(0) },
    { keys: ["End"], does: "Last moment", run: () => show(last) },
    { keys: ["b", "."], does: "Blank the screen", run: () => setBlank(!isBlank) },
    // A clicker's "start" button sends F5, which would reload the page.
    { keys: ["f", "F5"], does: "Full screen", run: toggleFullScreen },
    { keys: ["Escape", "i"], does: "Leave for the inspector", run: () => (isBlank ? setBlank(false) : inspect()) },
    { keys: ["q"], does: "End the presentation", run: end },
  ]);

  return (
    <section
      ref={stage}
      tabIndex={-1}
      aria-label="Presenting"
      className="fixed inset-0 z-30 flex flex-col bg-surface outline-none print:hidden"
    >
      <title>{`${title || "Presentation"} · Sluice`}</title>
      <div aria-live="polite" className="min-h-0 flex-1">
        {moment && <Slide key={moment.id} moment={moment} runs={runs} imageUrl={imageUrl} />}
      </div>
      <div className="flex h-11 shrink-0 items-center gap-1 px-[4vw] text-muted">
        <h1 className="flex-1 truncate">{title || "Sluice"}</h1>
        <IconButton icon={ChevronLeft} label="Previous moment" onClick={() => show(index - 1)} />
        <p role="status" className="tabular-nums">
          {index + 1} of {moments.length}
        </p>
        <IconButton icon={ChevronRight} label="Next moment" onClick={() => show(index + 1)} />
        <Button variant="ghost" icon={ScanSearch} onClick={inspect}>
          Inspect
        </Button>
        <IconButton icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
        <IconButton icon={X} label="End the presentation" onClick={end} />
      </div>
      <div aria-hidden className="h-1 shrink-0 bg-ink" style={{ width: `${(100 * (index + 1)) / moments.length}%` }} />
      {isBlank && (
        <button
          type="button"
          aria-label="The screen is blank. Show it again"
          className="absolute inset-0 bg-black"
          onClick={() => setBlank(false)}
        />
      )}
    </section>
  );
}
