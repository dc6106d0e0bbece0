import type { ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import type { Action } from "../../core/log/actions.ts";
import { textOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { NO_TASK } from "../../formats/authoring.ts";
import { givenWarrant } from "../../formats/logged-warrants.ts";
import type { Run } from "../../formats/run.ts";
import type { Scenario, Screen, Step, Team } from "../../formats/scenario.ts";
import { typingsOf } from "../../formats/typing.ts";
import { textRegions, withTarget } from "./run-regions.ts";

/** By event id. An action of which nothing is expected has a key and no value. */
export type Expectations = Record<string, Step["expect"]>;

/** The file name and bytes of a stored screenshot. */
export type ImageSource = (hash: string) => { extension: string; bytes: Uint8Array };

/** The same pixels at the same address are one screen, however often they were seen. */
const keyOf = ({ image, url }: ScreenEvidence): string => `${image} ${url}`;

function collectScreens(run: Run, readImage: ImageSource) {
  const screens = new Map<string, Screen>();
  const images = new Map<string, Uint8Array>();
  for (const { screen } of run.events) {
    if (!screen?.image || screens.has(keyOf(screen))) continue;
    const id = `screen-${screens.size + 1}`;
    const { extension, bytes } = readImage(screen.image);
    const { url, title, scale } = screen;
    images.set(id + extension, bytes);
    screens.set(keyOf(screen), { id, image: id + extension, url, title, scale, regions: textRegions(screen) });
  }
  return { screens, images };
}

function teamOf({ events, header }: Run): Team | undefined {
  const agents = events.flatMap(({ type, target, input, output }) =>
    type === "delegate" && typeof target === "string"
      ? { name: target, role: "operator" as const, task: textOf(output ?? input) }
      : [],
  );
  if (!agents.length) return undefined;
  const plan = events.find(({ type }) => type === "plan");
  const distinct = [...new Map(agents.map((agent) => [agent.name, agent])).values()];
  return { plan: plan && textOf(plan.output), agents: distinct, defer: header.deferred };
}

function tellOf(step: SluiceEvent, aftermath: SluiceEvent[]): Step["tell"] {
  const message = aftermath.find(({ type, actor }) => type === "message" && actor === step.actor);
  if (typeof message?.target !== "string") return undefined;
  return { to: message.target, text: textOf(message.output ?? message.input) };
}

/** Rebuilds a run as screenshots and steps. Its steps are the GUI events that `expect` names. */
export function screensFromRun(run: Run, expect: Expectations, readImage: ImageSource) {
  const { screens, images } = collectScreens(run, readImage);
  const screenOf = (event?: SluiceEvent) => event?.screen && screens.get(keyOf(event.screen));
  const shown = new Map(run.events.map((event) => [event.id, screenOf(event)]));
  const places = run.events.flatMap(({ gui }, index) => (gui ? [index] : []));
  // A screenshot does not show that a field is a password's, so the step must.
  const passwords = new Map(
    typingsOf(run.events).flatMap(({ keys, isPassword }) =>
      isPassword ? keys.map(({ event, text }) => [event, text]) : [],
    ),
  );

  const steps = places.flatMap((place, index): Step[] => {
    const event = run.events[place];
    const screen = event?.gui && shown.get(event.gui.screen);
    if (!event?.gui || !screen || !Object.hasOwn(expect, event.id)) return [];
    const aftermath = run.events.slice(place + 1, places[index + 1]);
    const next = screenOf(aftermath.find((later) => later.screen));
    const performed = aftermath.some(({ type, parents }) => type === "commit" && parents?.[0] === event.id);
    const leads = next !== screen && (performed || run.header.decider.kind === "import");
    screen.regions = withTarget(screen.regions ?? [], event.gui, leads ? next?.id : undefined);
    const password = passwords.get(event.id);
    const action: Action = password === undefined ? event.gui.action : { type: "type", text: password, secret: true };
    return [
      {
        screen: screen.id,
        actor: event.actor === "agent" ? undefined : event.actor,
        action: action.type === "click" ? { ...action, selector: undefined } : action,
        tell: tellOf(event, aftermath),
        expect: expect[event.id],
      },
    ];
  });

  const scenario: Scenario = {
    format: "mtst/1",
    title: run.header.title,
    task: run.header.task || NO_TASK,
    warrant: givenWarrant(run.events),
    policy: run.policy,
    team: teamOf(run),
    screens: [...screens.values()].map((screen) =>
      screen.regions?.length ? screen : { ...screen, regions: undefined },
    ),
    steps,
  };
  return { scenario, images };
}
