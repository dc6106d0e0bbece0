import { EyeOff, Play, Printer } from "lucide-react";
import { useSyncExternalStore } from "react";
import type { Outcome } from "../../../campaign/report.ts";
import type { Run } from "../../../formats/run.ts";
import type { Handover } from "../../../review/handover.ts";
import { ExportedCampaign } from "../../campaigns/ExportedCampaign.tsx";
import type { RunSource } from "../../inspector/source.ts";
import { Badge } from "../../kit/Badge.tsx";
import { IconButton, LinkButton } from "../../kit/Button.tsx";
import { KeyHelp } from "../../kit/KeyHelp.tsx";
import { ThemeToggle } from "../../kit/ThemeToggle.tsx";
import { Toasts } from "../../kit/Toasts.tsx";
import { onHashChange, partsOf, routes } from "../../routes.ts";
import { Presenter } from "../present/Presenter.tsx";
import { presentedIndex, reviewLinks } from "../room/links.ts";
import { ExportedRun } from "./ExportedRun.tsx";
import { Summary } from "./Summary.tsx";
import { usePrintable } from "./use-printable.ts";

function Tab({ href, isCurrent, children }: { href: string; isCurrent: boolean; children: string }) {
  return (
    <a
      href={href}
      title={children}
      aria-current={isCurrent ? "page" : undefined}
      className="min-w-20 max-w-64 truncate rounded-md px-2.5 py-1 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink"
    >
      {children}
    </a>
  );
}

function Bar({ handover: { runs, review, redacted }, shown }: { handover: Handover; shown?: Run }) {
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 border-b bg-surface px-3 print:hidden">
      <span className="mr-4 font-semibold text-base tracking-tight">Sluice</span>
      <nav aria-label="Screens" className="flex min-w-0 flex-1 gap-0.5 overflow-x-auto">
        <Tab href={reviewLinks.room} isCurrent={!shown}>
          Summary
        </Tab>
        {runs.map((run) => (
          <Tab key={run.header.id} href={routes.run(run.header.id)} isCurrent={run === shown}>
            {run.header.title}
          </Tab>
        ))}
      </nav>
      {redacted && (
        <Badge
          icon={EyeOff}
          title="Protected values were replaced by made-up ones, and their pixels are covered."
          className="mx-1"
        >
          Redacted
        </Badge>
      )}
      {review.presentation.moments.length > 0 && (
        <LinkButton size="sm" icon={Play} href={reviewLinks.present()}>
          Present
        </LinkButton>
      )}
      <IconButton icon={Printer} label="Print the summary" onClick={() => window.print()} />
      <KeyHelp />
      <ThemeToggle />
    </header>
  );
}

interface ExportedPageProps {
  handover: Handover;
  source: RunSource;
  /** The runs of a campaign, if the page is the report of one. */
  campaign: Outcome[];
}

/** The whole of an exported file. One run opens in the inspector, and several on the summary. */
export function ExportedPage({ handover, source, campaign }: ExportedPageProps) {
  const { runs, review } = handover;
  const [screen, ...parts] = partsOf(useSyncExternalStore(onHashChange, () => location.hash));
  const opening = screen === undefined && runs.length === 1 ? runs[0] : undefined;
  const run = screen === "run" ? runs.find(({ header }) => header.id === parts[0]) : opening;
  const index = screen === "review" && review.presentation.moments.length ? presentedIndex(parts) : undefined;
  const isSummaryShown = !run && index === undefined;
  const isPrintable = usePrintable();
  return (
    <div className="flex h-dvh flex-col print:block print:h-auto">
      <Bar handover={campaign.length > 0 ? { ...handover, runs: run ? [run] : [] } : handover} shown={run} />
      <main className="min-h-0 flex-1">
        {run && (
          <div className="h-full overflow-x-auto print:hidden">
            <ExportedRun
              key={run.header.id}
              run={run}
              source={source}
              findings={review.findings}
              addressed={parts[1]}
            />
          </div>
        )}
        {index !== undefined && (
          <Presenter presentation={review.presentation} runs={runs} imageUrl={source.imageUrl} index={index} />
        )}
        {/* There even when hidden, with its pictures loaded, since it is what every screen prints. */}
        <div
          className={
            isSummaryShown ? "h-full overflow-y-auto print:h-auto print:overflow-visible" : "hidden print:block"
          }
        >
          {campaign.length > 0 ? (
            <ExportedCampaign outcomes={campaign} runs={runs} />
          ) : (
            (isSummaryShown || isPrintable) && <Summary handover={handover} source={source} />
          )}
        </div>
      </main>
      <Toasts />
    </div>
  );
}
