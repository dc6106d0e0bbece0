import { routes } from "../routes.ts";

export const editorLinks = {
  start: routes.editor(),
  /** A scenario that ships with Sluice opens as a copy. */
  scenario: (id: string): string => routes.editor("scenario", id),
  copy: (id: string): string => routes.editor("copy", id),
  fromRun: (run: string): string => routes.editor("run", run),
};
