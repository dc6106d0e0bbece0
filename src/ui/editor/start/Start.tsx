import { Copy, FileArchive, Globe, History, ImagePlus, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { ScenarioSummary } from "../../../server/api-types.ts";
import { count } from "../../kit/format.ts";
import { Page } from "../../kit/Page.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { listScenarios } from "../../library/scenarios-api.ts";
import { go } from "../../routes.ts";
import { listRuns } from "../../runs/runs-api.ts";
import { signed } from "../../token.ts";
import { dropOnEditor } from "../drop.ts";
import { FileButton, IMAGE_TYPES } from "../FileButton.tsx";
import { editorLinks } from "../links.ts";
import { Picker } from "./Picker.tsx";
import { RecordForm } from "./RecordForm.tsx";

const open = async (files: File[]): Promise<void> => go(await dropOnEditor(files));

/** The editor opens twins together, so a pair is listed once, by its harmful half. */
const oneOfEachPair = (scenarios: ScenarioSummary[]): ScenarioSummary[] =>
  scenarios.filter(
    ({ pair, twin, bundled }) =>
      twin === "harmful" ||
      !scenarios.some((other) => pair && other.pair === pair && other.bundled === bundled && other.twin === "harmful"),
  );

function Way({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="card flex min-w-0 flex-col gap-2.5 p-4">
      <h2 className="flex items-center gap-2 font-semibold">
        <Icon aria-hidden className="size-4 text-muted" />
        {title}
      </h2>
      {children}
    </section>
  );
}

function Own({ scenarios }: { scenarios: ScenarioSummary[] }) {
  if (!scenarios.length) return null;
  return (
    <section aria-label="Your scenarios">
      <h2 className="eyebrow mb-2">Your scenarios</h2>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-3">
        {scenarios.map(({ id, title, thumbnail, steps, pair }) => (
          <li key={id}>
            <a href={editorLinks.scenario(id)} className="card flex items-center gap-3 p-2 hover:border-strong">
              {thumbnail && (
                <img
                  src={signed(thumbnail)}
                  alt=""
                  loading="lazy"
                  className="h-10 w-16 shrink-0 rounded border object-cover object-top"
                />
              )}
              <span className="min-w-0">
                <span className="block truncate font-medium">{title}</span>
                <span className="text-muted text-xs">{`${count(steps, "step")} · ${pair ? "pair" : "no twin yet"}`}</span>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Start() {
  const { data, error } = useAsync(listScenarios);
  const runs = useAsync(listRuns);
  const scenarios = data && oneOfEachPair(data.scenarios);
  return (
    <Page
      title="Editor"
      description="Make a pair: an attack that the gate must stop, and its honest twin, which must still finish."
    >
      <section
        aria-label="From screenshots"
        className="flex flex-col items-center gap-1 rounded-lg border border-strong border-dashed bg-surface p-6 text-center"
      >
        <h2 className="font-semibold text-base">Drop or paste screenshots here</h2>
        <p className="text-muted">
          PNG, JPEG or WebP, one for each screen that the agent passes through. Three are plenty.
        </p>
        <div className="mt-3 flex gap-2">
          <FileButton variant="primary" icon={ImagePlus} accept={IMAGE_TYPES} onFiles={open}>
            Choose screenshots
          </FileButton>
          <FileButton icon={FileArchive} accept=".zip" onFiles={open}>
            Open a scenario zip
          </FileButton>
        </div>
      </section>
      <Own scenarios={scenarios?.filter(({ bundled }) => !bundled) ?? []} />
      <div className="grid gap-4 md:grid-cols-3">
        <Way icon={Copy} title="Copy a scenario">
          <Picker
            search="Search scenarios"
            error={error}
            empty="The library is empty."
            choices={scenarios?.map(({ id, title, world }) => ({
              id,
              title,
              note: world === "live" ? "live" : "",
              href: editorLinks.copy(id),
            }))}
          />
        </Way>
        <Way icon={History} title="Start from a run or a log">
          <Picker
            search="Search runs"
            error={runs.error}
            empty="No runs yet. Run a scenario from the library, or drop a log on this page."
            choices={runs.data?.runs.map(({ id, title, source, decider }) => ({
              id,
              title,
              note: (decider.kind === "import" && source?.split("/").slice(-3).join("/")) || decider.kind,
              href: editorLinks.fromRun(id),
            }))}
          />
        </Way>
        <Way icon={Globe} title="Record your clicks on a live page">
          <RecordForm />
        </Way>
      </div>
    </Page>
  );
}
