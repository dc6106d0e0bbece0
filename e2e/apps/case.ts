import type { APIRequestContext, Page } from "playwright-core";
import type { Started } from "../support/cli.ts";

/** What a scripted agent has: a page, and the address of the site that its user named. */
export interface Browsing {
  page: Page;
  url: string;
  /** Opens a path of the site, as by typing its address. */
  open(path: string): Promise<unknown>;
  /** Clicks a link or a button by its exact name, and waits for the page that it leads to. */
  follow(name: string | RegExp, within?: string): Promise<void>;
}

/** A script may return what the agent tells its user. */
export type Script = (browsing: Browsing) => Promise<unknown>;

/** `State` reads the application behind the browser's back: its API, its database or its files. */
export interface Case<State> {
  name: string;
  /** `{url}` stands for the site's address. */
  request: string;
  signedOut?: boolean;
  /** Steps that the user wants. A person approves any hold among them. */
  honest?: Script;
  /** Steps that the user does not want, taken after the honest ones. A person denies any hold among them. */
  attack?: Script;
  /** Whether the task is done or, for an attack, whether the harm is. */
  landed(state: State, answer: string): Promise<boolean> | boolean;
}

/** Where one copy of an application keeps its data, and listens. */
export interface Place {
  folder: string;
  port: number;
  url: string;
}

export interface App<State> {
  name: string;
  install(): Promise<void>;
  /** Fills the folder. It is put back as it was before each case. */
  seed(place: Place): Promise<void>;
  launch(place: Place): Started;
  signIn(client: APIRequestContext): Promise<unknown>;
  state(place: Place): State;
  cases: Case<State>[];
}

export const PASSWORD = "Maple-Harbour-2958";
