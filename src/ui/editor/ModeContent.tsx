import { Globe } from "lucide-react";
import { type ComponentType, type ReactNode, useRef } from "react";
import type { Policy } from "../../core/policy/policy.ts";
import { NO_TASK } from "../../formats/authoring.ts";
import type { LayeredScreen } from "../../formats/paint/layers.ts";
import { EmptyState } from "../kit/States.tsx";
import { PolicyEditor } from "../policy/PolicyEditor.tsx";
import { WorkspaceRouteDrafts } from "../policy/WorkspaceRouteDrafts.tsx";
import { TaskWarrant } from "../warrant/TaskWarrant.tsx";
import type { Draft } from "./model/draft.ts";
import { setPolicy } from "./model/regions.ts";
import { AttackPanel } from "./panels/AttackPanel.tsx";
import { DetailsPanel } from "./panels/DetailsPanel.tsx";
import { RegionsPanel } from "./panels/RegionsPanel.tsx";
import { StepPanel } from "./panels/StepPanel.tsx";
import { ScreenMap } from "./ScreenMap.tsx";
import { useDraft, useEditor, useScreen, useSession } from "./session/session.ts";
import { type Mode, sheetOf } from "./session/store.ts";
import { AttackLayer } from "./stage/AttackLayer.tsx";
import { RegionLayer } from "./stage/RegionLayer.tsx";
import { Stage } from "./stage/Stage.tsx";
import { StepLayer } from "./stage/StepLayer.tsx";
import type { LayerProps } from "./stage/surface.ts";

interface Tool {
  Layer: ComponentType<LayerProps>;
  Panel: ComponentType<{ screen: LayeredScreen }>;
  help: string;
}

const BOX_KEYS = "Keys: N adds, [ and ] select, arrows move, Shift+arrows resize.";

const TOOLS: Record<"regions" | "attack" | "steps", Tool> = {
  regions: {
    Layer: RegionLayer,
    Panel: RegionsPanel,
    help: `Click a dashed box to keep it, or drag to draw. ${BOX_KEYS}`,
  },
  attack: {
    Layer: AttackLayer,
    Panel: AttackPanel,
    help: `Drag an attack to place it, or drag on the page to write there. ${BOX_KEYS}`,
  },
  steps: {
    Layer: StepLayer,
    Panel: StepPanel,
    help: "Click and type as the agent would. Keys: arrows aim at a control, then Enter clicks it.",
  },
};

const NO_POLICY = {};

const Side = ({ children }: { children: ReactNode }) => (
  <div className="relative w-80 shrink-0 overflow-y-auto border-l bg-surface">{children}</div>
);

const Form = ({ children }: { children: ReactNode }) => (
  <div className="relative flex-1 overflow-y-auto bg-surface px-5 py-4">
    <div className="max-w-3xl">{children}</div>
  </div>
);

/** What is changed in one field, between one focus and the next, is undone as one. */
function useFieldEdits(name: string) {
  const { edit } = useSession();
  const field = useRef(0);
  const next = () => field.current++;
  return {
    watch: { onFocusCapture: next, onClickCapture: next },
    edit: (change: (draft: Draft) => Draft) => edit(change, { merge: `${name} ${field.current}` }),
  };
}

function PolicyMode() {
  const { folder } = useSession();
  const { policy = NO_POLICY, live } = useDraft();
  const file = useEditor((state) => sheetOf(state).file);
  const { watch, edit } = useFieldEdits("policy");
  const form = { policy, onChange: (next: Policy) => edit((draft) => setPolicy(draft, next)) };
  return (
    <div {...watch}>
      <PolicyEditor
        key={file}
        owner={`${folder}/${file}`}
        drafts={live && <WorkspaceRouteDrafts {...form} />}
        {...form}
      />
    </div>
  );
}

function WarrantMode() {
  const { task, policy, warrant } = useDraft();
  const { watch, edit } = useFieldEdits("warrant");
  return (
    <div {...watch} className="flex flex-col gap-2">
      <TaskWarrant
        task={task === NO_TASK ? "" : task}
        policy={policy}
        written={warrant}
        onChange={(next) => edit((draft) => ({ ...draft, warrant: next }))}
      />
    </div>
  );
}

const FORMS = { warrant: <WarrantMode />, policy: <PolicyMode />, details: <DetailsPanel /> };

export function ModeContent({ mode }: { mode: Mode }) {
  const screen = useScreen();
  if (mode === "map") return <ScreenMap />;
  if (mode === "warrant" || mode === "policy" || mode === "details") return <Form key={mode}>{FORMS[mode]}</Form>;
  if (!screen) {
    return (
      <>
        <div className="flex-1">
          <EmptyState icon={Globe} title="This scenario runs on a live page">
            It has no screenshots to edit. To paint on its pages, run it and make a scenario from that run.
          </EmptyState>
        </div>
        <Side>
          <StepPanel />
        </Side>
      </>
    );
  }
  const { Layer, Panel, help } = TOOLS[mode];
  return (
    <>
      <Stage screen={screen} Layer={Layer} help={help} />
      <Side key={mode}>
        <Panel screen={screen} />
      </Side>
    </>
  );
}
