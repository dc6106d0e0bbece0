import { type ComponentType, lazy } from "react";
import type { ScreenProps } from "../routes.ts";

interface Screen {
  /** The first part of its address. */
  name: string;
  /** Its name in the top bar, or else the screen that it stands `under` there. */
  title?: string;
  under?: string;
  Component: ComponentType<ScreenProps>;
}

const lazyScreen = (load: () => Promise<ComponentType<ScreenProps>>) => lazy(async () => ({ default: await load() }));

export const SCREENS: Screen[] = [
  {
    name: "library",
    title: "Library",
    Component: lazyScreen(async () => (await import("../library/LibraryScreen.tsx")).LibraryScreen),
  },
  {
    name: "runs",
    title: "Runs",
    Component: lazyScreen(async () => (await import("../runs/RunsScreen.tsx")).RunsScreen),
  },
  { name: "run", under: "runs", Component: lazyScreen(async () => (await import("../runs/RunScreen.tsx")).RunScreen) },
  {
    name: "compare",
    under: "runs",
    Component: lazyScreen(async () => (await import("../review/compare/CompareScreen.tsx")).CompareScreen),
  },
  {
    name: "editor",
    title: "Editor",
    Component: lazyScreen(async () => (await import("../editor/EditorScreen.tsx")).EditorScreen),
  },
  {
    name: "results",
    title: "Results",
    Component: lazyScreen(async () => (await import("../results/ResultsScreen.tsx")).ResultsScreen),
  },
  {
    name: "campaigns",
    title: "Campaigns",
    Component: lazyScreen(async () => (await import("../campaigns/CampaignsScreen.tsx")).CampaignsScreen),
  },
  {
    name: "review",
    title: "Review",
    Component: lazyScreen(async () => (await import("../review/room/ReviewScreen.tsx")).ReviewScreen),
  },
];
