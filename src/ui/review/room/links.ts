import { routes } from "../../routes.ts";

export const reviewLinks = {
  room: routes.review(),
  /** `index` counts from 0, and the address from 1. */
  present: (index = 0): string => routes.review("present", String(index + 1)),
};

/** The moment that an address under `#/review` presents, if it presents one. */
export const presentedIndex = ([view, number]: string[]): number | undefined =>
  view === "present" ? Math.max(0, (Number.parseInt(number ?? "", 10) || 1) - 1) : undefined;
