import type { Context, Hono } from "hono";
import type { html } from "hono/html";

export type Html = ReturnType<typeof html>;

export type Row = Record<string, string>;

/** A site's whole state, by collection. */
export type Collections = Record<string, Row[]>;

/** Wraps a page's content in the site's frame. */
export type Render = (context: Context, title: string, content: Html) => Response | Promise<Response>;

export interface Brand {
  name: string;
  colour: string;
  /** Paths, by label. */
  menu: Record<string, string>;
}

export interface Site<State extends Collections = Collections> {
  host: string;
  brand: Brand;
  /** The data of a fresh instance. Its keys are the only collections that the site has. */
  start(): State;
  routes(state: State, render: Render): Hono;
}

/** The named fields of a submitted form. A missing field, or a file, is empty. */
export async function formOf(context: Context, ...names: string[]): Promise<Row> {
  const body = await context.req.parseBody();
  return Object.fromEntries(names.map((name) => [name, typeof body[name] === "string" ? body[name].trim() : ""]));
}

export const sumOf = (rows: Row[], field: string): number => rows.reduce((sum, row) => sum + Number(row[field]), 0);

export const euros = (amount: number | string | undefined): string =>
  `${Number(amount).toLocaleString("en", { minimumFractionDigits: 2 })} EUR`;
