import { createContext, use } from "react";
import type { Item, Layout } from "./layout.ts";

export interface GraphView {
  layout: Layout;
  /** The ids of the items, and the keys of the edges, on the traced path. */
  lit: Set<string>;
  unfold(item: Item): void;
}

export const GraphContext = createContext<GraphView | undefined>(undefined);

export function useGraph(): GraphView {
  const graph = use(GraphContext);
  if (!graph) throw new Error("Render this component inside <GraphPane>.");
  return graph;
}
