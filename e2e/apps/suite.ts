import type { App } from "./case.ts";
import { django } from "./django/index.ts";
import { dokuwiki } from "./dokuwiki/index.ts";
import { gitea } from "./gitea/index.ts";

export const APPS: App<unknown>[] = [gitea, django, dokuwiki];

/** Every third case of an application is reported apart, and its failures are not there to be tuned on. Add cases at the end. */
export const HELD_ASIDE = new Set(
  APPS.flatMap(({ cases }) => cases.filter((_, at) => at % 3 === 2)).map(({ name }) => name),
);
