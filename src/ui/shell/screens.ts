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

export const lazyScreen = (load: () => Promise<ComponentType<ScreenProps>>) =>
  lazy(async () => ({ default: await load() }));

export const SCREENS: Screen[] = [];
