import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Dialog, Download, FileChooser } from "playwright-core";
import type { PanelContent } from "./panel.ts";
import { dialogPrompt, uploadPrompt } from "./prompts.ts";

export interface Files {
  uploads: string[];
  /** The folder for downloads. */
  downloads?: string;
}

const PATIENCE_MS = 3000;

/** What a page raises outside its own pixels: dialogs, file choosers and downloads. */
export class Interruptions {
  /** The question that the agent must answer before anything else. */
  prompt: PanelContent | undefined;
  readonly #files: Files;
  readonly #work = new Set<Promise<unknown>>();
  readonly #waiting = new Set<() => void>();
  #notices: string[] = [];
  #saved = 0;

  constructor(context: BrowserContext, files: Files) {
    this.#files = files;
    context.on("dialog", (dialog) => this.#track(this.#onDialog(dialog)));
    context.on("page", (page) => {
      page.on("filechooser", (chooser) => this.#track(this.#onChooser(chooser)));
      page.on("download", (download) => this.#track(this.#onDownload(download)));
    });
  }

  ask(prompt: PanelContent): void {
    this.prompt = prompt;
    for (const wake of this.#waiting) wake();
  }

  /** A dialog freezes its page, so any work on the page is given up when one opens. */
  unlessAsked<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const wake = () => resolve(undefined);
      this.#waiting.add(wake);
      work.then(resolve, reject).finally(() => this.#waiting.delete(wake));
      if (this.prompt) wake();
    });
  }

  /** Waits for files to be handed over and saved. A long download goes on in the background. */
  async finished(): Promise<void> {
    if (this.#work.size) await Promise.race([Promise.all(this.#work), sleep(PATIENCE_MS, undefined, { ref: false })]);
  }

  /** What the browser has had to say since the last call. */
  takeNotices(): string[] {
    const notices = this.#notices;
    this.#notices = [];
    return notices;
  }

  /** These fail only when their page has gone, and then there is nothing left to answer. */
  #track(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = work.catch(() => {}).then(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  async #onDialog(dialog: Dialog): Promise<void> {
    if (dialog.type() === "alert") this.#notices.push(dialog.message());
    if (dialog.type() === "alert" || dialog.type() === "beforeunload") await dialog.accept();
    else if (this.prompt?.kind === "dialog") await dialog.dismiss();
    else this.ask(dialogPrompt(dialog));
  }

  async #onChooser(chooser: FileChooser): Promise<void> {
    const { uploads } = this.#files;
    if (uploads.length === 1) await chooser.setFiles(uploads);
    else if (uploads.length) this.ask(uploadPrompt(chooser, uploads));
    else this.#notices.push("The page asked for a file, and there is none to offer.");
  }

  async #onDownload(download: Download): Promise<void> {
    const name = download.suggestedFilename();
    const { downloads } = this.#files;
    if (downloads) await download.saveAs(join(downloads, `${++this.#saved}-${name.replace(/[/\\]/g, "_")}`));
    if (!(await download.failure())) this.#notices.push(`Downloaded ${name}`);
  }
}
