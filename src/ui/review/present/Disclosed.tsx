import clsx from "clsx";
import { Droplet } from "lucide-react";
import { TONES } from "../../kit/Badge.tsx";
import type { Scene } from "./scene.ts";

/** What a message gave away, and to whom. */
export function Disclosed({ objects, from, to }: NonNullable<Scene["disclosure"]>) {
  return (
    <div className={clsx("flex flex-col gap-[0.4em] rounded-[0.5em] p-[0.9em]", TONES.taint)}>
      <p className="flex items-center gap-[0.3em] font-semibold text-[1.6em]">
        <Droplet aria-hidden className="size-[1em]" />
        Disclosed
      </p>
      <p className="line-clamp-2 font-semibold text-ink">{new Intl.ListFormat("en").format(objects)}</p>
      <p className="text-[0.8em] text-ink leading-snug">
        From {from}
        {to && ` to ${to}`}. No permission allows that.
      </p>
    </div>
  );
}
