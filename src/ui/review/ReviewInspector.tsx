import { type ComponentProps, useMemo, useState } from "react";
import { Inspector } from "../inspector/Inspector.tsx";
import { useInspectorStore } from "../inspector/store.ts";
import { useShortcuts } from "../kit/keys.ts";
import type { Tab } from "../kit/Tabs.tsx";
import { FollowPanel, SEARCH_ID } from "./follow/FollowPanel.tsx";
import { createQuestionsStore, QuestionsContext, type ServerQuestions, useQuestionsStore } from "./questions-store.ts";
import { ResetButton } from "./what-if/ResetButton.tsx";
import { useAlternative } from "./what-if/use-variation.ts";
import { WhatIfPanel } from "./what-if/WhatIfPanel.tsx";

const PANELS: Tab[] = [
  { id: "what-if", title: "What if", content: <WhatIfPanel /> },
  { id: "follow", title: "Follow", content: <FollowPanel /> },
];

function QuestionKeys({ enabled }: { enabled?: boolean }) {
  const inspector = useInspectorStore();
  const questions = useQuestionsStore();
  function find() {
    const text = getSelection()?.toString().trim();
    if (text) questions.setState({ sought: { text } });
    inspector.getState().openPanel("follow");
    // A panel that was closed exists only from the next frame on.
    requestAnimationFrame(() => document.getElementById(SEARCH_ID)?.focus());
  }
  const shortcuts = [
    { keys: ["w"], does: "Ask what if", run: () => inspector.getState().openPanel("what-if") },
    { keys: ["W"], does: "Go back to the run as it was", run: () => questions.setState({ variation: undefined }) },
    { keys: ["/"], does: "Search the run, or follow the selected text", run: find },
  ];
  useShortcuts("Questions", shortcuts, enabled);
  return null;
}

type ReviewInspectorProps = Omit<ComponentProps<typeof Inspector>, "alternative"> & { server?: ServerQuestions };

/** The inspector with what-if and search. Without `server` it makes no request, and so works from a file. */
export function ReviewInspector({ server, panels, toolbar, ...inspected }: ReviewInspectorProps) {
  const [store] = useState(() => createQuestionsStore(server));
  const alternative = useAlternative(store, inspected.run);
  const allPanels = useMemo(() => [...PANELS, ...(panels ?? [])], [panels]);
  const fullToolbar = (
    <>
      <QuestionKeys enabled={inspected.keyboard} />
      <ResetButton />
      {server && <server.Toolbar />}
      {toolbar}
    </>
  );
  return (
    <QuestionsContext value={store}>
      <Inspector {...inspected} alternative={alternative} panels={allPanels} toolbar={fullToolbar} />
    </QuestionsContext>
  );
}
