import { useQuery } from "@tanstack/react-query";
import type { HoldRoutes } from "../../server/routes/holds.ts";
import { apiClient, body } from "../api.ts";
import { Approval } from "../inspector/Approval.tsx";
import { routes } from "../routes.ts";
import { answerHold } from "../runs/runs-api.ts";

const POLL_MS = 1500;

const holdsApi = apiClient<HoldRoutes>("/api/holds");

/** An agent waits while its action is held, so the question is put on every screen. The open run asks it itself. */
export function WaitingHolds({ openRun }: { openRun?: string }) {
  const { data, isError, refetch } = useQuery({
    queryKey: ["holds"],
    queryFn: () => body(holdsApi.index.$get()),
    refetchInterval: POLL_MS,
  });
  const holds = isError ? [] : (data ?? []).filter(({ run }) => run !== openRun);
  return (
    // At the foot, so that nothing moves under the pointer. It lies over a presentation, and under a dialog.
    <div aria-live="polite" className="relative z-35 max-h-[35dvh] shrink-0 overflow-y-auto not-empty:border-t">
      {holds.map(({ run, title, judgement }) => (
        <Approval
          key={`${run} ${judgement.id}`}
          judgement={judgement}
          place={
            <a href={routes.run(run, judgement.id)} className="link">
              in “{title}”
            </a>
          }
          answer={(approval) => answerHold(run, judgement.id, approval).then(() => refetch())}
        />
      ))}
    </div>
  );
}
