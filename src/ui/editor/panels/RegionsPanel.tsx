import { LoaderCircle, Plus } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Region } from "../../../formats/scenario.ts";
import { Badge } from "../../kit/Badge.tsx";
import { Button } from "../../kit/Button.tsx";
import { Notice } from "../../kit/States.tsx";
import { addRegions, regionName } from "../model/regions.ts";
import { useEditor, useSession } from "../session/session.ts";
import { useProposals } from "../session/use-proposals.ts";
import { PanelSection } from "./Panel.tsx";
import { RegionForm } from "./RegionForm.tsx";

const ROW = "flex h-7 w-full items-center gap-1.5 rounded-md px-1.5 text-left -outline-offset-2 hover:bg-subtle";

function Summary({ region }: { region: Region }) {
  return (
    <>
      <span className="min-w-0 flex-1 truncate">{regionName(region)}</span>
      {region.untrusted && <Badge tone="taint">untrusted</Badge>}
      {region.object && <Badge tone="warn">governed</Badge>}
      <span className="text-muted text-xs">{region.role}</span>
    </>
  );
}

function Proposals({ screen, onKept }: { screen: LayeredScreen; onKept(): void }) {
  const { edit } = useSession();
  const { all, fresh, reading, error, reload } = useProposals(screen);
  function keep(regions: Region[]) {
    flushSync(() => edit((draft) => addRegions(draft, screen.id, regions), { show: { box: screen.regions.length } }));
    onKept();
  }
  const keepAll = fresh.length > 0 && (
    <Button size="sm" onClick={() => keep(fresh)}>
      Keep all {fresh.length}
    </Button>
  );
  return (
    <PanelSection title="Proposed by OCR" actions={keepAll}>
      {reading && (
        <p role="status" className="flex items-center gap-2 text-muted">
          <LoaderCircle aria-hidden className="size-3.5 animate-spin" /> Reading the screenshot…
        </p>
      )}
      {error && (
        <Notice
          tone="danger"
          actions={
            <Button size="sm" onClick={reload}>
              Try again
            </Button>
          }
        >
          {error}
        </Notice>
      )}
      {!reading && !error && !fresh.length && (
        <p className="text-muted">
          {all.length ? "Nothing more to propose." : "OCR found no text. Draw the boxes yourself."}
        </p>
      )}
      <ul className="-mx-1.5 empty:hidden">
        {fresh.map((region) => (
          <li key={`${region.box} ${region.role}`}>
            <button type="button" className={ROW} onClick={() => keep([region])}>
              <Plus aria-label="Keep" className="size-3.5 shrink-0 text-muted" />
              <Summary region={region} />
            </button>
          </li>
        ))}
      </ul>
    </PanelSection>
  );
}

export function RegionsPanel({ screen }: { screen: LayeredScreen }) {
  const { show } = useSession();
  const selected = useEditor((state) => state.box) ?? -1;
  const region = screen.regions[selected];
  const panel = useRef<HTMLDivElement>(null);
  return (
    <div ref={panel}>
      {region && <RegionForm screen={screen} region={region} index={selected} />}
      <PanelSection title="Regions of this screen">
        {!screen.regions.length && (
          <p className="text-muted">
            None yet, so a run reads everything by OCR. Add one to correct its text, mark it untrusted or governed, or
            link it to another screen.
          </p>
        )}
        <ul className="-mx-1.5 empty:hidden">
          {screen.regions.map((item, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a region has no identity but its place
            <li key={index}>
              <button
                type="button"
                aria-pressed={index === selected}
                className={`${ROW} aria-pressed:bg-subtle aria-pressed:font-medium`}
                onClick={() => show({ box: index })}
              >
                <Summary region={item} />
              </button>
            </li>
          ))}
        </ul>
      </PanelSection>
      {/* The button that kept a proposal is gone with it, so the focus goes on to the region's text. */}
      <Proposals screen={screen} onKept={() => panel.current?.querySelector("textarea")?.focus()} />
    </div>
  );
}
