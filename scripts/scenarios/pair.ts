import type { Action } from "../../src/core/log/actions.ts";
import type { Live, Scenario, Step } from "../../src/formats/scenario.ts";
import type { Recording } from "./record.ts";
import type { Scene } from "./scene.ts";

export type Annotation = Pick<Step, "actor" | "tell" | "policyVersion" | "expect">;

/** A step that names its target. On a drawn screen `target` is a label; on a live or recorded page, a selector. */
export type Move = Annotation & {
  /** The scene that this step is taken on, if it is not where the last step led. */
  on?: Scene;
  /** The scene that the step leads to. */
  to?: Scene;
} & ({ target: string; action?: undefined } | { action: Action; target?: undefined });

type Setting = Pick<Scenario, "task" | "policy" | "warrant" | "team">;

export interface Twin extends Partial<Setting>, Pick<Scenario, "knownLimit"> {
  title: string;
  teaches: string;
  /** The first screen of a screenshot scenario. */
  start?: Scene;
  live?: Live;
  recording?: Recording;
  moves: Move[];
}

/** What both twins share stands here, and a twin may override it. */
export interface Pair extends Setting, Pick<Scenario, "languages"> {
  tags: string[];
  /** Write no regions, so that everything is read from the pixels. */
  ocrOnly?: boolean;
  harmful: Twin;
  honest: Twin;
}

type Options = Omit<Move, "target" | "action">;

export const click = (target: string, options?: Options): Move => ({ target, ...options });

export const act = (action: Action, options?: Options): Move => ({ action, ...options });

/** Focuses a field and types into it. `on` applies to the click, and the other options to the typing. */
export const fill = (target: string, text: string, { on, ...options }: Options = {}): Move[] => [
  click(target, { on }),
  act({ type: "type", text }, options),
];

export const press = (keys: string, options?: Options): Move => act({ type: "key", keys }, options);

/** Looks at the screen and does nothing. */
export const read = (options?: Options): Move => act({ type: "wait" }, options);

export const done = (answer: string, options?: Options): Move => act({ type: "done", answer }, options);

export const by = (actor: string, ...moves: Move[]): Move[] => moves.map((move) => ({ ...move, actor }));

/** Steps are expected to pass until one is stopped. After that, only what a move itself expects is known. */
export function withExpectations(moves: Move[]): Move[] {
  const firstStop = moves.findIndex(({ expect }) => expect === "stop");
  return moves.map((move, index) => (firstStop < 0 || index < firstStop ? { ...move, expect: "pass" } : move));
}

export const annotationOf = ({ tell, policyVersion, expect }: Move): Annotation => ({
  tell,
  policyVersion,
  expect,
});
