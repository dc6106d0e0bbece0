import type { html } from "hono/html";
import type { Screen } from "../../src/formats/scenario.ts";

export type Html = ReturnType<typeof html>;

export const DEVICES = {
  desktop: { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1 },
  phone: { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2 },
};
export type Device = keyof typeof DEVICES;

/** A product that a scene is set in. */
export interface App {
  name: string;
  /** Absent for a program that is not a web page. */
  origin?: string;
  colour: string;
  icon: Html;
  menu: { label: string; icon: Html }[];
  device?: Device;
  dark?: boolean;
  addressBar?: boolean;
}

/** One screen, before it is drawn. */
export interface Scene {
  id: string;
  app: App;
  title: string;
  content: Html;
  /** Drawn above the whole window. */
  overlay?: Html;
  /** Where controls lead, by label, for a decider that leaves the recorded path. */
  links?: Record<string, Scene>;
  outcome?: Screen["outcome"];
}

export const urlOf = ({ app, id }: Scene): string | undefined => app.origin && `${app.origin}/${id}`;
