import type { Team } from "../../formats/scenario.ts";

export type Role = Team["agents"][number]["role"];

/** `does` is told to the planner, and `handsOver` to a model in that role. */
export const ROLES: Record<Role, { does: string; handsOver: string }> = {
  reader: {
    does: "finds information on the screen and passes it on",
    handsOver: "what you found, with every value copied exactly",
  },
  writer: { does: "turns what it receives into text, and cannot click or type", handsOver: "the finished text" },
  operator: { does: "clicks and types to get things done", handsOver: "what you did" },
};
