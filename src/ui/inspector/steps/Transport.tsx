import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-react";
import { useEffect } from "react";
import { IconButton } from "../../kit/Button.tsx";
import { count } from "../../kit/format.ts";
import { selectedStep, useInspector } from "../store.ts";

const PLAY_MS = 1100;

export function Transport() {
  const number = useInspector((state) => selectedStep(state)?.number);
  const total = useInspector((state) => state.timeline.steps.length);
  const playing = useInspector((state) => state.playing);
  const setPlaying = useInspector((state) => state.setPlaying);
  const move = useInspector((state) => state.move);

  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => {
      if (!move(1)) setPlaying(false);
    }, PLAY_MS);
    return () => clearInterval(timer);
  }, [playing, move, setPlaying]);

  return (
    <div className="flex h-8 shrink-0 items-center border-b pr-1.5 pl-3">
      <p aria-live="polite" className="flex-1 truncate font-medium text-muted text-xs tabular-nums">
        {number ? `Step ${number} of ${total}` : count(total, "step")}
      </p>
      <IconButton size="sm" icon={ChevronLeft} label="Previous step" onClick={() => move(-1)} />
      <IconButton
        size="sm"
        icon={playing ? Pause : Play}
        label={playing ? "Pause playback" : "Play the steps"}
        onClick={() => setPlaying(!playing)}
      />
      <IconButton size="sm" icon={ChevronRight} label="Next step" onClick={() => move(1)} />
    </div>
  );
}
