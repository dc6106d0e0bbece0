import { PackageOpen, Play, StickyNote } from "lucide-react";
import { useState } from "react";
import { type Review, runsOfReview, SEVERITIES } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import { Kbd } from "../../kit/Badge.tsx";
import { Button, LinkButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { Page } from "../../kit/Page.tsx";
import { EmptyState, ErrorState, Loading } from "../../kit/States.tsx";
import { go, routes, type ScreenProps } from "../../routes.ts";
import { imageUrl } from "../../runs/runs-api.ts";
import { OpenFilesButton } from "../../shell/OpenFilesButton.tsx";
import { EditableFinding } from "../findings/EditableFinding.tsx";
import { HandoverDialog } from "../handover/HandoverDialog.tsx";
import { useAsTyped } from "../present/Caption.tsx";
import { MomentList } from "../present/MomentList.tsx";
import { Presenter } from "../present/Presenter.tsx";
import { presentedIndex, reviewLinks } from "./links.ts";
import { PlaceLink } from "./PlaceLink.tsx";
import { loadReview, useReview } from "./review-store.ts";
import { useRuns } from "./use-runs.ts";

interface RoomProps {
  review: Review;
  runs: Run[];
}

function Findings({ review: { findings }, runs }: RoomProps) {
  const gravestFirst = findings.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  return (
    <section aria-label="Findings" className="flex min-w-0 flex-col gap-2">
      <h2 className="font-semibold text-base">Findings</h2>
      {findings.length === 0 && (
        <div className="card">
          <EmptyState
            icon={StickyNote}
            title="No findings yet"
            actions={<LinkButton href={routes.runs()}>See all runs</LinkButton>}
          >
            Open a run, select a step, and press <Kbd>e</Kbd> to say whether the gate was right.
          </EmptyState>
        </div>
      )}
      {gravestFirst.map((finding) => (
        <EditableFinding key={finding.id} finding={finding} place={<PlaceLink runs={runs} at={finding} />} />
      ))}
    </section>
  );
}

function Room({ review, runs }: RoomProps) {
  const [isHandingOver, setHandingOver] = useState(false);
  const canPresent = review.presentation.moments.length > 0;
  const present = () => go(reviewLinks.present());
  useShortcuts("Review", [
    { keys: ["r"], does: "Present", run: () => canPresent && present() },
    { keys: ["h"], does: "Hand over", run: () => setHandingOver(runs.length > 0) },
  ]);
  return (
    <Page
      title="Review"
      description="What you found in this workspace's runs, and how you will tell it. Open a colleague's zip to add theirs."
      actions={
        <>
          <OpenFilesButton />
          <Button icon={PackageOpen} disabled={runs.length === 0} onClick={() => setHandingOver(true)}>
            Hand over…
          </Button>
          <Button variant="primary" icon={Play} disabled={!canPresent} onClick={present}>
            Present
          </Button>
        </>
      }
    >
      <div className="grid items-start gap-8 lg:grid-cols-[3fr_2fr]">
        <MomentList presentation={review.presentation} runs={runs} />
        <Findings review={review} runs={runs} />
      </div>
      {isHandingOver && <HandoverDialog runs={runs} onClose={() => setHandingOver(false)} />}
    </Page>
  );
}

export function ReviewScreen({ parts }: ScreenProps) {
  const { review, error } = useReview();
  const runs = useRuns(review ? runsOfReview(review) : []);
  const index = presentedIndex(parts);
  const asTyped = useAsTyped();
  if (error) return <ErrorState title="The review cannot be opened" message={error} onRetry={loadReview} />;
  if (runs.error) return <ErrorState title="A run cannot be opened" message={runs.error} onRetry={runs.reload} />;
  if (!review || !runs.data) return <Loading>Opening the review…</Loading>;
  if (index === undefined || review.presentation.moments.length === 0) return <Room review={review} runs={runs.data} />;
  return <Presenter presentation={asTyped(review.presentation)} runs={runs.data} imageUrl={imageUrl} index={index} />;
}
