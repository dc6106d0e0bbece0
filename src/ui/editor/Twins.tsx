import clsx from "clsx";
import { Check, ChevronDown, CopyPlus, Link2, TriangleAlert } from "lucide-react";
import { Badge } from "../kit/Badge.tsx";
import { Button } from "../kit/Button.tsx";
import { toast, toastError } from "../kit/Toasts.tsx";
import { listScenarios } from "../library/scenarios-api.ts";
import { Menu } from "./Menu.tsx";
import { sideOf } from "./model/draft.ts";
import { pairUp, twinOptions } from "./model/twin.ts";
import { verdictsOf } from "./session/judge.ts";
import { useDraft, useEditor, useSession, useVerdicts } from "./session/session.ts";
import { sheetOf } from "./session/store.ts";

const SIDE_NAMES = { harmful: "Harmful", honest: "Honest" };

function MakeTwin() {
  const { store, setSheets, neighbours } = useSession();
  const options = twinOptions(useDraft(), useVerdicts().steps);

  async function make(position: number) {
    const pairs = (await listScenarios()).scenarios.flatMap(({ pair }) => pair ?? []);
    // The draft may have been edited while the names were fetched.
    const { sheets, judged } = store.getState();
    const [sheet] = sheets;
    const option = sheet && twinOptions(sheet.draft, verdictsOf(sheet, judged).steps)[position];
    if (!option || sheets.length > 1) return;
    const pair = pairUp(sheet, option, { files: neighbours, pairs });
    setSheets(pair, { show: { file: pair[1].file, mode: "steps", box: undefined, step: undefined } });
    toast(`This is the ${option.twin.twin} twin. ${option.summary}`);
  }

  const items = options.map(({ name, summary }, position) => ({
    name,
    summary,
    run: () => make(position).catch(toastError),
  }));
  const [likeliest] = items;
  if (options[0]?.isGuess) {
    return (
      <Menu items={items}>
        <Button icon={CopyPlus}>Make the twin</Button>
      </Menu>
    );
  }
  return (
    <div className="flex">
      <Button
        icon={CopyPlus}
        title={`${likeliest?.name}. ${likeliest?.summary}`}
        onClick={likeliest?.run}
        className="rounded-r-none"
      >
        Make the twin
      </Button>
      <Menu items={items}>
        <Button icon={ChevronDown} aria-label="Ways to make the twin" className="-ml-px rounded-l-none" />
      </Menu>
    </div>
  );
}

function TwinSwitch() {
  const { show } = useSession();
  const sheets = useEditor((state) => state.sheets);
  const judged = useEditor((state) => state.judged);
  const open = useEditor(sheetOf);
  const twins = sheets
    .map((sheet) => {
      const { current, failure, shortfall, met, expected } = verdictsOf(sheet, judged);
      return {
        sheet,
        side: sideOf(sheet.draft),
        passes: current ? !failure && !shortfall && met === expected : undefined,
      };
    })
    .sort((a, b) => a.side.localeCompare(b.side));
  const fails = twins.some(({ passes }) => passes === false);
  return (
    <div className="flex items-center gap-2">
      <fieldset aria-label="Twin" className="flex h-8 rounded-md bg-subtle p-0.5">
        {twins.map(({ sheet, side, passes }) => {
          const Mark = passes ? Check : TriangleAlert;
          return (
            <button
              key={sheet.file}
              type="button"
              aria-pressed={sheet === open}
              onClick={() => show({ file: sheet.file, box: undefined, step: undefined })}
              className="flex w-24 items-center justify-center gap-1 rounded font-medium text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs aria-pressed:ring-1 aria-pressed:ring-strong"
            >
              {SIDE_NAMES[side]}
              {passes !== undefined && (
                <Mark
                  role="img"
                  aria-label={passes ? "as expected" : "not as expected"}
                  className={clsx("size-3.5", passes ? "text-ok" : "text-warn")}
                />
              )}
            </button>
          );
        })}
      </fieldset>
      <div role="status" className="flex w-24">
        {twins.every(({ passes }) => passes) && (
          <Badge tone="ok" icon={Link2}>
            Pair passes
          </Badge>
        )}
        {fails && (
          <Badge tone="warn" icon={Link2}>
            Pair fails
          </Badge>
        )}
      </div>
    </div>
  );
}

export function Twins() {
  const hasTwin = useEditor((state) => state.sheets.length > 1);
  // A new twin would take the scenario out of the pair that it has with the unreadable one.
  const hasUnreadableTwin = useEditor((state) => state.unreadable.length > 0);
  if (hasTwin) return <TwinSwitch />;
  return hasUnreadableTwin ? null : <MakeTwin />;
}
