import { InputError } from "../../core/errors.ts";
import type { DeciderInfo } from "../../formats/run.ts";
import { MODEL_DECIDERS } from "../../models/catalogue.ts";
import { type Connection, connect } from "../../models/connection.ts";
import type { CoordinateSpace, DeciderSpec, ModelDeciderName, ModelOptions } from "../../models/spec.ts";
import type { Decider } from "../decider.ts";
import { anthropicComputerDialect } from "./anthropic-computer.ts";
import { chatDialect } from "./chat-dialect.ts";
import { jsonConvention } from "./conventions/json.ts";
import { labelConvention } from "./conventions/label.ts";
import { qwenConvention } from "./conventions/qwen-vl.ts";
import { uiTarsConvention } from "./conventions/ui-tars.ts";
import type { Dialect } from "./dialect.ts";
import { createModelDecider } from "./model-decider.ts";
import { openAiComputerDialect } from "./openai-computer.ts";

export type ModelDeciderSpec = DeciderSpec & { name: ModelDeciderName };

/** A model that is ready to decide. */
export interface DecidingModel {
  info: DeciderInfo;
  connection: Connection;
  space: CoordinateSpace;
  /** A decider with a context of its own. Closing it closes the connection. */
  createDecider(): Decider;
}

function spaceFor({ name, coordinates, tool }: ModelDeciderSpec): CoordinateSpace {
  const { coordinates: spaces, tools = [] } = MODEL_DECIDERS[name];
  if (coordinates && !spaces.includes(coordinates)) {
    throw new InputError(`The ${name} decider cannot use ${coordinates} coordinates. Choose ${spaces.join(" or ")}.`);
  }
  if (tool && !tools.includes(tool)) {
    const fix = tools.length ? `Choose ${tools.join(" or ")}` : "Leave --tool out";
    throw new InputError(`The ${name} decider has no tool ${tool}. ${fix}.`);
  }
  return coordinates ?? spaces[0];
}

function dialectFor({ name, tool }: ModelDeciderSpec, connection: Connection, space: CoordinateSpace): Dialect {
  switch (name) {
    case "openai-computer":
      return openAiComputerDialect(connection, tool);
    case "anthropic-computer":
      return anthropicComputerDialect(connection, tool);
    case "qwen-vl":
      return chatDialect(connection, qwenConvention, space);
    case "ui-tars":
      return chatDialect(connection, uiTarsConvention, space);
    default:
      return chatDialect(connection, space === "label" ? labelConvention : jsonConvention, space);
  }
}

export async function openDecidingModel(spec: ModelDeciderSpec, options: ModelOptions): Promise<DecidingModel> {
  const { name, model, baseUrl } = spec;
  const space = spaceFor(spec);
  const connection = await connect({ name: MODEL_DECIDERS[name].provider, model, baseUrl }, options);
  const info: DeciderInfo = { kind: "model", name, model: connection.model };
  const createDecider = () => createModelDecider(info, dialectFor(spec, connection, space), connection.close);
  return { info, connection, space, createDecider };
}
