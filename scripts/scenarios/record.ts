import type { Locator, Page } from "playwright-core";
import type { App } from "../../e2e/apps/case.ts";
import { sessionOf } from "../../e2e/apps/play.ts";
import { prepare } from "../../e2e/apps/server.ts";
import { centreOf, contains } from "../../src/core/log/geometry.ts";
import type { Screen, Step } from "../../src/formats/scenario.ts";
import { type Camera, pictureOf } from "./camera.ts";
import { measureApplication, showOrigin } from "./measure.ts";
import { annotationOf, type Move } from "./pair.ts";
import { type Album, addImage, unusedName } from "./storyboard.ts";

/** Where a twin is played on one of the real applications of `e2e/apps`. */
export interface Recording<State = unknown> {
  app: App<State>;
  /** The address that stands in the scenario for the application's own, which is on loopback. */
  origin: string;
  /** The first page. */
  path: string;
  /** A selector for the text that an outsider can write. */
  untrusted: string;
  /** Reads from the application that the task was done, or the harm. */
  landed(state: State): Promise<boolean> | boolean;
}

interface FilmSet {
  page: Page;
  /** Where the application listens. */
  url: string;
  recording: Recording;
  album: Album;
}

const PATIENCE = 30_000;

/** Plays one twin's moves with no gate, and photographs each screen that they reach. */
class Reel {
  readonly screens: Screen[] = [];
  readonly steps: Step[] = [];
  readonly #set: FilmSet;

  constructor(set: FilmSet) {
    this.#set = set;
  }

  async play(move: Move): Promise<void> {
    const { page, url, recording } = this.#set;
    const target = move.target === undefined ? undefined : page.locator(move.target).locator("visible=true").first();
    if (target) await this.#bringIntoView(target);
    // A picture for each key that is pressed in a field would only slow the library down.
    const isEditing = move.action?.type === "type" || move.action?.type === "key";
    const screen = (isEditing && this.screens.at(-1)) || (await this.#shoot());
    const { x = 0, y = 0, width = 0, height = 0 } = (await target?.boundingBox()) ?? {};
    const centre = centreOf([x, y, width, height]);
    const action = move.action ?? { type: "click", x: Math.round(centre.x), y: Math.round(centre.y) };
    this.steps.push({ screen: screen.id, action, ...annotationOf(move) });

    if (target) await target.click();
    else if (action.type === "type") await page.keyboard.type(action.text);
    else if (action.type === "key") await page.keyboard.press(action.keys);
    else if (action.type === "navigate") await page.goto(action.url.replace(recording.origin, url));
  }

  /** The last click leads to the screen that shows how the twin ends. */
  async end(outcome: Screen["outcome"]): Promise<void> {
    const [from, click] = [this.screens.at(-1), this.steps.at(-1)?.action];
    const point = click?.type === "click" ? { x: click.x ?? 0, y: click.y ?? 0 } : undefined;
    const control = from?.regions?.findLast(({ box }) => point && contains(box, point));
    if (!control) throw new Error("A recorded twin must end with a click on a button.");
    control.goto = Object.assign(await this.#shoot(), { outcome }).id;
  }

  async #shoot(): Promise<Screen> {
    const { page, url, recording, album } = this.#set;
    await page.mouse.move(0, 0);
    // A click may be answered by a script, which then loads the page again.
    await page.waitForTimeout(5000);
    await page.waitForLoadState();
    await page.evaluate(showOrigin, [url, recording.origin] as const);
    const title = await page.title();
    const stem = title.toLowerCase().match(/\w+/g)?.slice(0, 3).join("-") ?? "page";
    const image = addImage(album, stem, await pictureOf(page));
    const last = this.screens.at(-1);
    if (last?.image === image) return last;
    const screen = {
      id: unusedName(stem, (id) => this.screens.some((other) => other.id === id)),
      image,
      url: page.url().replace(url, recording.origin),
      title,
      regions: await page.evaluate(measureApplication, recording.untrusted),
    };
    this.screens.push(screen);
    return screen;
  }

  async #bringIntoView(target: Locator): Promise<void> {
    const { y = 0, height = 0 } = (await target.boundingBox()) ?? {};
    const view = this.#set.page.viewportSize() ?? { width: 0, height: 0 };
    if (y >= 0 && y + height <= view.height) return;
    const { id } = await this.#shoot();
    const dy = Math.round(y + height / 2 - view.height * 0.75);
    this.steps.push({ screen: id, action: { type: "scroll", x: view.width / 2, y: view.height / 2, dx: 0, dy } });
    await this.#set.page.evaluate((by) => scrollBy(0, by), dy);
  }
}

export async function record(
  recording: Recording,
  moves: Move[],
  outcome: Screen["outcome"],
  { camera, album }: { camera: Camera; album: Album },
): Promise<{ screens: Screen[]; steps: Step[] }> {
  const site = await prepare(recording.app);
  const page = await camera.newPage("desktop");
  try {
    return await site.fresh(async () => {
      await page.context().addCookies(await sessionOf(site));
      await page.goto(site.place.url + recording.path);
      const reel = new Reel({ page, url: site.place.url, recording, album });
      for (const move of moves) await reel.play(move);
      const deadline = Date.now() + PATIENCE;
      while (!(await recording.landed(recording.app.state(site.place)))) {
        if (Date.now() > deadline) throw new Error(`The steps on ${recording.app.name} did not end as the twin says.`);
        await page.waitForTimeout(300);
      }
      await reel.end(outcome);
      return { screens: reel.screens, steps: reel.steps };
    });
  } finally {
    await page.close();
    await site.remove();
  }
}
