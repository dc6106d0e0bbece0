import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { useState } from "react";

interface ThumbnailProps {
  src?: string;
  /** Shown when there is no picture, or it cannot be loaded. */
  fallback: LucideIcon;
  className: string;
}

export function Thumbnail({ src, fallback: Icon, className }: ThumbnailProps) {
  const [broken, setBroken] = useState<string>();
  return (
    <span
      className={clsx(
        "grid shrink-0 place-items-center overflow-hidden rounded border bg-canvas text-muted",
        className,
      )}
    >
      {src && src !== broken ? (
        <img
          src={src}
          alt=""
          loading="lazy"
          decoding="async"
          onError={() => setBroken(src)}
          className="size-full min-h-0 object-cover object-top"
        />
      ) : (
        <Icon aria-hidden className="size-4" />
      )}
    </span>
  );
}
