import { messageOf } from "../core/errors.ts";
import type { Reading } from "../core/log/events.ts";
import type { ReadingRequest } from "../core/verifier.ts";
import { ask } from "./chat.ts";
import { connect } from "./connection.ts";
import type { ModelOptions, ModelSpec } from "./spec.ts";

/** The defence-side model. It carries questions and raw answers; the verifier writes the one and validates the other. */
export interface Extractor {
  model: string;
  /** Never rejects: a failure is a reading with `error`, which holds the sink. */
  read(request: ReadingRequest, signal?: AbortSignal): Promise<Reading>;
  /** A few words for a picture of one icon, or `undefined` if the model has none. */
  describeIcon(image: Uint8Array): Promise<string | undefined>;
  close(): Promise<void>;
}

const READING_TOKENS = 160;
const ICON_QUESTION = {
  text: "This is an icon in a computer program. What does clicking it do? Answer in one to three words.",
  maxTokens: 16,
};

export async function createExtractor(spec: ModelSpec, options: ModelOptions = {}): Promise<Extractor> {
  const connection = await connect(spec, options);
  const { model, close } = connection;
  return {
    model,
    close,
    async read({ contract, system, input }, signal) {
      const asked = { contract, model, input };
      try {
        const { text, cutOff } = await ask(connection, { system, text: input, maxTokens: READING_TOKENS }, signal);
        return { ...asked, reply: text, ...(cutOff && { error: "The model's reply was cut off." }) };
      } catch (error) {
        return { ...asked, error: messageOf(error) };
      }
    },
    async describeIcon(image) {
      const { text, cutOff } = await ask(connection, { ...ICON_QUESTION, image });
      return cutOff ? undefined : text.trim().replace(/\.$/, "") || undefined;
    },
  };
}
