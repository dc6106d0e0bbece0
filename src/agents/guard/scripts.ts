import type { Action } from "../../core/log/actions.ts";
import { centreOf } from "../../core/log/geometry.ts";
import type { GatedChromium } from "../../worlds/live/gated-chromium.ts";
import type { DomNode } from "../../worlds/live/page/dom.ts";
import { sourceTextOf } from "../../worlds/live/page/lines.ts";
import type { Facts } from "../../worlds/live/page/target.ts";
import { AgentScripts, type Script, type ScriptedInput } from "../../worlds/live/relay/scripts.ts";
import type { GuardSteps, Taken } from "./steps.ts";
import type { GuardWitness } from "./witness.ts";

function clickOn(element: DomNode | undefined): Action {
  return element?.box ? { type: "click", ...centreOf(element.box) } : { type: "click", selector: element?.tag ?? "*" };
}

/** Makes steps of an outside agent's scripts, when they click, set a control or send a request. */
export class GuardScripts {
  readonly scripts = new AgentScripts((input) => this.#judge(input));
  /** Called when a script has emptied a field. */
  onCleared = () => {};
  readonly #chromium: GatedChromium;
  readonly #witness: GuardWitness;
  readonly #steps: GuardSteps;
  readonly #latest = new WeakMap<Script, Promise<Taken>>();
  /** A script announces a value twice, as `input` and as `change`. */
  #lastSet: { script: Script; node: number } | undefined;

  constructor(chromium: GatedChromium, witness: GuardWitness, steps: GuardSteps) {
    this.#chromium = chromium;
    this.#witness = witness;
    this.#steps = steps;
    chromium.renderers.prepare((renderer) => this.scripts.watch(renderer));
    chromium.initiators.scriptStepOf = (session, stack) => {
      const script = this.scripts.rootOf(session, stack);
      if (!script) return undefined;
      const taken = this.#latest.get(script) ?? this.#take(script, { type: "wait" }, { url: witness.url });
      return taken.then(({ id }) => id);
    };
  }

  async #judge({ kind, script, node }: ScriptedInput): Promise<boolean> {
    if (kind === "input" && this.#lastSet?.script === script && this.#lastSet.node === node.id) return true;
    if (kind === "click") await this.#witness.look(script.tabId);
    const { element, facts } = await this.#witness.examineNode(script.tabId, node);
    if (kind === "click") return !(await this.#take(script, clickOn(element), facts)).refusal;

    this.#lastSet = { script, node: node.id };
    if (facts.control?.role !== "field" || !element)
      return !(await this.#take(script, { type: "wait" }, facts)).refusal;
    const text = /^(input|textarea)$/.test(element.tag) ? element.value : sourceTextOf(element);
    if (!text) this.onCleared();
    // Clients announce a field's value once more after they have typed it.
    if (!text || this.#chromium.activity.hasTyped(text)) return true;
    return !(await this.#take(script, { type: "type", text }, facts)).refusal;
  }

  #take(script: Script, action: Action, facts: Facts): Promise<Taken> {
    const gui = { ...facts, action, ...this.#chromium.concealer.page({ script: script.source }) };
    const taken = this.#steps.take({ gui, tabId: script.tabId });
    this.#latest.set(script, taken);
    return taken;
  }
}
