import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { parseAs } from "../../core/errors.ts";
import { Action } from "../../core/log/actions.ts";
import type { Channel } from "../../worlds/live/browser/channel.ts";
import { isCommand, isEvent, type Message } from "../../worlds/live/browser/connection.ts";
import type { GatedChromium } from "../../worlds/live/gated-chromium.ts";
import { type Facts, isSameTarget } from "../../worlds/live/page/target.ts";
import { actionOf, cookiesIn, finishes } from "../../worlds/live/relay/inputs.ts";
import type { Supervisor } from "../../worlds/live/relay/server.ts";
import { filesSentBy, pathsOfferedBy } from "../../worlds/live/relay/uploads.ts";
import type { Gate } from "../gate/types.ts";
import { GuardScripts } from "./scripts.ts";
import type { GuardSteps } from "./steps.ts";
import type { GuardWitness } from "./witness.ts";

const ACCEPT: Action = { type: "click", selector: "text=OK" };
const LOAD_EVENTS = ["Page.domContentEventFired", "Page.loadEventFired"];
const LOOKS =
  /^(Runtime\.(evaluate|callFunctionOn)|DOM\.getDocument|DOMSnapshot\.|Accessibility\.|Page\.captureScreenshot)/;
const STILL_HELD = "Not executed: the same action is waiting for a person's approval.";

/** Turns an outside agent's inputs into steps of a run, and lets through only those that the gate commits. */
export class GuardSupervisor implements Supervisor {
  readonly #gate: Gate;
  readonly #chromium: GatedChromium;
  readonly #witness: GuardWitness;
  readonly #steps: GuardSteps;
  readonly #scripts: GuardScripts;
  /** Clients send a click's move, press and release without waiting, and these must keep their order. */
  readonly #inTurn = pLimit(1);
  readonly #dialogs = new Map<string | undefined, Facts>();
  #last: { action: Action; facts: Facts; isStopped: boolean } | undefined;
  /** The input that is with the gate, and how many decisions came before it. */
  #current: { action: Action; decided: number } | undefined;

  constructor(gate: Gate, chromium: GatedChromium, witness: GuardWitness, steps: GuardSteps) {
    this.#gate = gate;
    this.#chromium = chromium;
    this.#witness = witness;
    this.#steps = steps;
    this.#scripts = new GuardScripts(chromium, witness, steps);
    this.#scripts.onCleared = () => {
      this.#last = undefined;
    };
  }

  event(event: Message, channel: Channel): void {
    const target = channel.targetOf(event.sessionId);
    if (isEvent(event, "Page.javascriptDialogOpening") && ["confirm", "prompt"].includes(event.params.type)) {
      const { message: text, url } = event.params;
      const control = { text: "OK", role: "button", origin: "dom" } as const;
      this.#dialogs.set(
        event.sessionId,
        this.#chromium.concealer.page({ control, context: { kind: "dialog", text }, url }),
      );
    } else if (isEvent(event, "Page.javascriptDialogClosed")) this.#dialogs.delete(event.sessionId);
    // The agent reads pages by scripts of its own, so each one counts as read once it has loaded.
    else if (LOAD_EVENTS.includes(event.method ?? "") && target?.type === "page") {
      void this.#inTurn(() => this.#witness.look(target.targetId));
    }
  }

  async command(command: Message, channel: Channel): Promise<void> {
    for (const value of cookiesIn(command)) this.#chromium.concealer.addCookie(value);
    const { files } = this.#chromium.activity;
    for (const { name, base64 } of filesSentBy(command)) files.addContent(name, base64);
    for (const path of pathsOfferedBy(command)) await files.add(path);
    const accepts = isCommand(command, "Page.handleJavaScriptDialog") && command.params.accept;
    const dialog = accepts ? this.#dialogs.get(command.sessionId) : undefined;
    // The input that opened a dialog may hold up the queue until the dialog is answered.
    if (dialog) return this.#answerDialog(dialog, command, channel);
    const action = actionOf(command);
    if (action && this.#isRetry(action)) return turnDown(action, command, channel, STILL_HELD);
    if (action || command.method?.startsWith("Input.")) return this.#inTurn(() => this.#input(command, channel));
    const { drawing } = this.#steps.notices;
    if (drawing && LOOKS.test(command.method ?? "")) await drawing;
    const target = channel.targetOf(command.sessionId);
    if (target) this.#scripts.scripts.note(command, target.targetId);
    return channel.forward(command);
  }

  /** Resolves once all that is under way has been recorded. */
  idle(): Promise<void> {
    return this.#inTurn(() => {});
  }

  async #answerDialog(dialog: Facts, command: Message, channel: Channel): Promise<void> {
    const tabId = channel.targetOf(command.sessionId)?.targetId;
    const perform = () => channel.send(command);
    const { refusal } = await this.#steps.take({ gui: { ...dialog, action: ACCEPT }, tabId, perform });
    if (!refusal) return;
    await this.#chromium.connection.session(command.sessionId).send("Page.handleJavaScriptDialog", { accept: false });
    channel.refuse(command, refusal);
  }

  async #input(command: Message, channel: Channel): Promise<void> {
    const action = actionOf(command);
    const last = this.#last;
    if (last && finishes(command, last.action)) {
      this.#last = undefined;
      return last.isStopped ? channel.drop(command) : channel.send(command);
    }
    if (action) return this.#step(parseAs(Action, action, `${command.method}`), command, channel);
    // A page may swap a target as the pointer arrives, so a move must land before the press is judged.
    const isMove = isCommand(command, "Input.dispatchMouseEvent") && command.params.type === "mouseMoved";
    return isMove ? channel.forward(command) : channel.send(command);
  }

  async #step(action: Action, command: Message, channel: Channel): Promise<void> {
    const tabId = channel.targetOf(command.sessionId)?.targetId;
    const last = this.#last;
    const isMidWord = action.type === "type" && last?.action.type === "type";
    if (tabId && !isMidWord) await this.#witness.look(tabId);
    const facts = await this.#witness.examine(tabId, action);
    // Without the one key that was stopped, the rest of a secret would go through.
    if (last?.isStopped && isKeystroke(last.action) && isKeystroke(action) && isSameTarget(last.facts, facts))
      return channel.drop(command);

    const { answers } = this.#gate.run;
    const answered = answers.length;
    const isSteady = async () =>
      answers.length === answered || isSameTarget(facts, await this.#witness.examine(tabId, action));
    const taking = this.#steps.take({
      gui: { ...facts, action },
      tabId,
      isSteady,
      perform: () => channel.send(command),
    });
    this.#current = { action, decided: this.#gate.run.decisions.length };
    const { refusal } = await taking;
    this.#current = undefined;
    this.#last = { action, facts, isStopped: refusal !== undefined };
    if (refusal !== undefined) turnDown(action, command, channel, refusal);
  }

  /** A client whose input is not answered in time sends it again, while the first still waits for a person. */
  #isRetry(action: Action): boolean {
    if (action.type === "type" || !isDeepStrictEqual(action, this.#current?.action)) return false;
    const since = this.#gate.run.decisions.slice(this.#current?.decided);
    return since.some(({ judgement }) => judgement.kind === "gui" && judgement.decision === "held");
  }
}

const isKeystroke = (action: Action): boolean => action.type === "type" && [...action.text].length === 1;

/** Playwright answers a failed input by trying it again until it times out, so only a navigation fails. */
function turnDown(action: Action, command: Message, channel: Channel, refusal: string): void {
  if (action.type === "navigate") channel.refuse(command, refusal);
  else channel.drop(command, refusal);
}
