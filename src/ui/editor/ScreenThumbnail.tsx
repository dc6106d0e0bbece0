import { ImageOff, Zap } from "lucide-react";
import type { LayeredScreen } from "../../formats/paint/layers.ts";
import { Badge } from "../kit/Badge.tsx";
import { Thumbnail } from "../kit/Thumbnail.tsx";
import { imageUrl } from "./api.ts";
import { useSession } from "./session/session.ts";

const WIDTH = 320;

export function ScreenThumbnail({ screen, className }: { screen: LayeredScreen; className: string }) {
  const { id } = useSession();
  return (
    <Thumbnail src={imageUrl(id, screen.image, WIDTH)} fallback={ImageOff} className={className}>
      {screen.attacks.some(({ kind }) => kind !== "blank") && (
        <Badge tone="taint" icon={Zap} className="absolute bottom-1 left-1">
          attack
        </Badge>
      )}
    </Thumbnail>
  );
}
