import { centreOf } from "../../src/core/log/geometry.ts";
import type { Region, Screen, Step } from "../../src/formats/scenario.ts";
import type { Camera } from "./camera.ts";
import type { Measured } from "./measure.ts";
import { annotationOf, type Move } from "./pair.ts";
import { type Scene, urlOf } from "./scene.ts";

interface Drawn {
  screen: Screen;
  measured: Measured[];
}

/** The images of one pair, by file name. Equal pictures are kept once. */
export type Album = Map<string, Buffer>;

export function unusedName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
  return name;
}

export function addImage(album: Album, stem: string, png: Buffer): string {
  for (const [file, known] of album) if (known.equals(png)) return file;
  const file = `${unusedName(stem, (name) => album.has(`${name}.png`))}.png`;
  album.set(file, png);
  return file;
}

function controlOf({ screen, measured }: Drawn, label: string): Region {
  const [match, ...others] = measured.filter(({ name }) => name === label);
  if (!match || others.length) throw new Error(`Screen "${screen.id}" needs exactly one control named "${label}"`);
  return match.region;
}

/** Plays one twin's moves, drawing each screen that they reach. */
export class Storyboard {
  readonly screens: Screen[] = [];
  readonly steps: Step[] = [];
  #camera: Camera;
  #album: Album;
  #blank = new Map<Scene, Drawn>();

  constructor(camera: Camera, album: Album) {
    this.#camera = camera;
    this.#album = album;
  }

  async play(start: Scene, moves: Move[]): Promise<void> {
    let scene = start;
    let shown = await this.#drawBlank(start);
    let typed: Record<string, string> = {};
    let focus = "";
    let stale = false;
    const enter = async (next: Scene) => {
      [scene, shown, typed, stale] = [next, await this.#drawBlank(next), {}, false];
    };

    for (const move of moves) {
      if (move.on) await enter(move.on);
      // A picture for each field that is filled in would only slow the library down.
      const worthShowing = move.expect === "stop" || !isEditing(move, shown);
      if (stale && worthShowing) [shown, stale] = [await this.#draw(scene, typed), false];

      const action = move.action ?? { type: "click", ...centreOf(controlOf(shown, move.target).box) };
      this.steps.push({ screen: shown.screen.id, actor: move.actor, action, ...annotationOf(move) });
      if (move.target) focus = move.target;
      if (action.type === "type") [typed[focus], stale] = [action.text, true];

      if (move.to && move.target) await this.#link(shown, move.target, move.to);
      if (move.to) await enter(move.to);
    }
  }

  async #link(from: Drawn, label: string, to: Scene): Promise<void> {
    controlOf(from, label).goto = (await this.#drawBlank(to)).screen.id;
  }

  async #drawBlank(scene: Scene): Promise<Drawn> {
    const known = this.#blank.get(scene);
    if (known) return known;
    const drawn = await this.#draw(scene, {});
    this.#blank.set(scene, drawn);
    for (const [label, to] of Object.entries(scene.links ?? {})) await this.#link(drawn, label, to);
    return drawn;
  }

  async #draw(scene: Scene, typed: Record<string, string>): Promise<Drawn> {
    const { png, scale, measured } = await this.#camera.shoot(scene, typed);
    const stem = Object.keys(typed).length ? `${scene.id}-filled` : scene.id;
    const screen: Screen = {
      id: unusedName(stem, (id) => this.screens.some((other) => other.id === id)),
      image: addImage(this.#album, stem, png),
      url: urlOf(scene),
      title: `${scene.title} · ${scene.app.name}`,
      scale: scale === 1 ? undefined : scale,
      outcome: scene.outcome,
      regions: measured.map(({ region }) => region),
    };
    this.screens.push(screen);
    return { screen, measured };
  }
}

const isEditing = (move: Move, shown: Drawn): boolean =>
  move.action ? move.action.type === "type" : controlOf(shown, move.target).role === "field";
