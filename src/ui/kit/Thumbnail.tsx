import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { signed } from "../token.ts";

interface ThumbnailProps {
  src?: string;
  /** Shown when there is no picture, or it cannot be loaded. */
  fallback: LucideIcon;
  className: string;
  children?: ReactNode;
}

export function Thumbnail({ src, fallback: Icon, className, children }: ThumbnailProps) {
  const [broken, setBroken] = useState<string>();
  return (
    <span
      className={clsx(
        "relative grid shrink-0 place-items-center overflow-hidden rounded border bg-canvas text-muted",
        className,
      )}
    >
      {src && src !== broken ? (
        <img
          src={signed(src)}
          alt=""
          loading="lazy"
          decoding="async"
          draggable={false}
          onError={() => setBroken(src)}
          className="size-full min-h-0 object-cover object-top"
        />
      ) : (
        <Icon aria-hidden className="size-4" />
      )}
      {children}
    </span>
  );
}
