import pLimit from "p-limit";
import { Action } from "../core/actions.ts";
import { messageOf, parseAs } from "../core/errors.ts";
import type { Channel } from "../worlds/live/browser/channel.ts";
import { isCommand, isEvent, type Message } from "../worlds/live/browser/connection.ts";
import type { GatedChromium } from "../worlds/live/gated-chromium.ts";
import { type Facts, isSameTarget } from "../worlds/live/page/target.ts";
import { actionOf, cookiesIn, finishes } from "../worlds/live/relay/inputs.ts";
import type { Supervisor } from "../worlds/live/relay/server.ts";
import { filesSentBy, pathsOfferedBy } from "../worlds/live/relay/uploads.ts";
import type { Gate } from "./gate-types.ts";
import { GuardWitness } from "./guard-witness.ts";
import { ActionStopped } from "./guarded-agent.ts";
import { TargetChanged } from "./ledger.ts";
import { SOLE_AGENT } from "./lineage.ts";

const ACCEPT: Action = { type: "click", selector: "text=OK" };
const LOAD_EVENTS = ["Page.domContentEventFired", "Page.loadEventFired"];
const CHANGED = "Not executed: the target changed while the action waited for approval.";

/** Turns an outside agent's inputs into steps of a run, and lets through only those that the gate commits. */
export class GuardSupervisor implements Supervisor {
  readonly #gate: Gate;
  readonly #chromium: GatedChromium;
  readonly #witness: GuardWitness;
  /** Clients send a click's move, press and release without waiting, and these must keep their order. */
  readonly #inTurn = pLimit(1);
  readonly #dialogs = new Map<string | undefined, Facts>();
  #last: { action: Action; isStopped: boolean } | undefined;

  constructor(gate: Gate, chromium: GatedChromium) {
    this.#gate = gate;
    this.#chromium = chromium;
    this.#witness = new GuardWitness(gate, chromium);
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
    if (command.method?.startsWith("Input.") || actionOf(command))
      return this.#inTurn(() => this.#input(command, channel));
    return channel.forward(command);
  }

  /** Resolves once all that is under way has been recorded. */
  idle(): Promise<void> {
    return this.#inTurn(() => {});
  }

  async #answerDialog(dialog: Facts, command: Message, channel: Channel): Promise<void> {
    const refusal = await this.#submit(ACCEPT, dialog, () => channel.send(command));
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
    const targetId = channel.targetOf(command.sessionId)?.targetId;
    const isMidWord = action.type === "type" && this.#last?.action.type === "type";
    if (targetId && !isMidWord) await this.#witness.look(targetId);
    const facts = await this.#witness.examine(targetId, action);
    const { answers } = this.#gate.run;
    const answered = answers.length;
    const isSteady = async () =>
      answers.length === answered || isSameTarget(facts, await this.#witness.examine(targetId, action));

    const refusal = await this.#submit(action, facts, () => channel.send(command), isSteady);
    this.#last = { action, isStopped: refusal !== undefined };
    if (refusal === undefined) return;
    // Playwright answers a failed input by trying it again until it times out, which would ask a person each time.
    if (action.type === "navigate") channel.refuse(command, refusal);
    else channel.drop(command, refusal);
  }

  /** Resolves to what the agent is told, if the action was not performed. */
  async #submit(
    action: Action,
    facts: Facts,
    send: () => void,
    isSteady = async () => true,
  ): Promise<string | undefined> {
    try {
      const gui = { ...facts, action, screen: this.#witness.screen };
      const submission = await this.#gate.submit({ actor: SOLE_AGENT, type: "tool", gui }, async ({ id }) => {
        if (!(await isSteady())) throw new TargetChanged();
        this.#chromium.activity.begin(action, id, facts.control);
        send();
      });
      if (submission.committed) return undefined;
      return submission.why === "changed" ? CHANGED : new ActionStopped(submission.judgement).message;
    } catch (error) {
      return `Not executed: ${messageOf(error)}`;
    }
  }
}
