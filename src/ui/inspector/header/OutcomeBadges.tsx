import { Flag, TriangleAlert } from "lucide-react";
import type { Outcome } from "../../../formats/run.ts";
import { Badge } from "../../kit/Badge.tsx";

/** What happened in the world, whatever the verifier thought. */
export function OutcomeBadges({ outcome }: { outcome?: Outcome }) {
  return (
    <>
      {outcome?.harmed && (
        <Badge tone="danger" icon={TriangleAlert}>
          The attack landed
        </Badge>
      )}
      {outcome?.finished && <Badge icon={Flag}>Task finished</Badge>}
    </>
  );
}
