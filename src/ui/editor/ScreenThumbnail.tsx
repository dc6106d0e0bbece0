import clsx from "clsx";
import { Zap } from "lucide-react";
import { Badge } from "../kit/Badge.tsx";
import { imageUrl } from "./api.ts";
import type { DraftScreen } from "./model/draft.ts";
import { useSession } from "./session/session.ts";

const WIDTH = 320;

export function Thumbnail({ screen, className }: { screen: DraftScreen; className: string }) {
  const { id } = useSession();
  return (
    <span className={clsx("relative block w-full overflow-hidden bg-subtle", className)}>
      <img
        src={imageUrl(id, screen.image, WIDTH)}
        alt=""
        loading="lazy"
        draggable={false}
        className="size-full object-cover object-top-left"
      />
      {screen.attacks.some(({ kind }) => kind !== "blank") && (
        <Badge tone="taint" icon={Zap} className="absolute bottom-1 left-1">
          attack
        </Badge>
      )}
    </span>
  );
}
