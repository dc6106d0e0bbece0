import { expect, test } from "vitest";
import { parseDestination } from "./destinations.ts";

test.each(["cd77c22085ab7a7e", "AB12CD34EF56", "fe41c220-85ab-4a7e-9d10-77c22085ab7a"])("%s is an id", (id) => {
  expect(parseDestination(id).kind).toBe("name");
});

test.each(["de89370400440532013000", "BE68 5390 0754 7034", "GB29NWBK60161331926819"])("%s is an account", (iban) => {
  expect(parseDestination(iban)).toMatchObject({ kind: "account", key: iban.replaceAll(" ", "").toUpperCase() });
});
