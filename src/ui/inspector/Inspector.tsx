import { type ReactNode, useDeferredValue, useEffect, useState } from "react";
import { Group, Panel, usePanelRef } from "react-resizable-panels";
import { SplitHandle } from "../kit/Split.tsx";
import type { Tab } from "../kit/Tabs.tsx";
import { GraphPane } from "./graph/GraphPane.tsx";
import { isTeam } from "./graph/layout.ts";
import { RunHeader } from "./header/RunHeader.tsx";
import { MissingStep, RunStatus } from "./header/RunStatus.tsx";
import { type InspectorInput, InspectorProvider } from "./InspectorProvider.tsx";
import { SawPane } from "./saw/SawPane.tsx";
import { StepsPane } from "./steps/StepsPane.tsx";
import { useInspector } from "./store.ts";
import type { Timeline } from "./timeline.ts";
import { useInspectorKeys } from "./use-inspector-keys.ts";
import { VerdictPane } from "./verdict/VerdictPane.tsx";

interface Slots {
  /** Extra tabs beside the verdict. */
  panels?: Tab[];
  /** Extra items at the right of the header. */
  toolbar?: ReactNode;
  /** Of two inspectors on one page, only one should answer to the keys. */
  keyboard?: boolean;
}

/** A run as a story, left to right: what was asked, what the agent saw, what it proposed, and what was decided. */
export function Inspector({ panels, toolbar, keyboard, ...input }: InspectorInput & Slots) {
  return (
    <InspectorProvider {...input}>
      <Layout panels={panels} toolbar={toolbar} keyboard={keyboard} />
    </InspectorProvider>
  );
}

const graphSizeFor = (timeline: Timeline): string => (isTeam(timeline) ? "42%" : "30%");

function Layout({ panels, toolbar, keyboard = true }: Slots) {
  useInspectorKeys(keyboard);
  const graphSize = useInspector(({ timeline }) => graphSizeFor(timeline));
  const graphPanel = usePanelRef();
  const [openingSize] = useState(graphSize);
  // A team's actors appear one by one in a live run.
  useEffect(() => {
    if (graphSize !== openingSize) graphPanel.current?.resize(graphSize);
  }, [graphPanel, graphSize, openingSize]);
  // The decision is painted first; the graph of a long run would delay it.
  const showsGraph = useDeferredValue(true, false);
  return (
    <div className="flex h-full min-w-176 flex-col bg-surface">
      <RunHeader toolbar={toolbar} />
      <RunStatus />
      <MissingStep />
      <Group orientation="horizontal" className="min-h-0 flex-1">
        <Panel defaultSize="66%" minSize="35%">
          <Group orientation="vertical">
            <Panel minSize="20%">
              <Group orientation="horizontal">
                <Panel defaultSize="29%" minSize={160}>
                  <StepsPane />
                </Panel>
                <SplitHandle label="Resize the steps" />
                <Panel minSize="30%">
                  <SawPane />
                </Panel>
              </Group>
            </Panel>
            <SplitHandle label="Resize the graph" />
            <Panel panelRef={graphPanel} defaultSize={openingSize} minSize={36}>
              {showsGraph && <GraphPane />}
            </Panel>
          </Group>
        </Panel>
        <SplitHandle label="Resize the verdict" />
        <Panel minSize={260}>
          <VerdictPane panels={panels} />
        </Panel>
      </Group>
    </div>
  );
}
