import { Compass } from "lucide-react";
import { Suspense, useMemo, useSyncExternalStore } from "react";
import { LinkButton } from "./kit/Button.tsx";
import { ErrorBoundary } from "./kit/ErrorBoundary.tsx";
import { EmptyState, Loading } from "./kit/States.tsx";
import { Toasts } from "./kit/Toasts.tsx";
import { onHashChange, partsOf, routes } from "./routes.ts";
import { DropZone } from "./shell/DropZone.tsx";
import { SCREENS } from "./shell/screens.ts";
import { TopBar } from "./shell/TopBar.tsx";
import { WaitingHolds } from "./shell/WaitingHolds.tsx";

function NotFound() {
  return (
    <EmptyState
      icon={Compass}
      title="There is no screen at this address"
      actions={<LinkButton href={routes.library()}>Open the library</LinkButton>}
    >
      Check the link, or start from the library.
    </EmptyState>
  );
}

export function App() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const { name, parts } = useMemo(() => {
    const [name = "library", ...parts] = partsOf(hash);
    return { name, parts };
  }, [hash]);
  const screen = SCREENS.find((candidate) => candidate.name === name);
  return (
    <div className="flex h-dvh flex-col">
      <TopBar current={screen?.under ?? name} />
      <main className="min-h-0 flex-1 overflow-x-auto">
        <ErrorBoundary key={name}>
          <Suspense fallback={<Loading>Loading…</Loading>}>
            {screen ? <screen.Component parts={parts} /> : <NotFound />}
          </Suspense>
        </ErrorBoundary>
      </main>
      <WaitingHolds openRun={name === "run" ? parts[0] : undefined} />
      <DropZone />
      <Toasts />
    </div>
  );
}
