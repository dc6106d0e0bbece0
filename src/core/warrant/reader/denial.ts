import { DEEDS } from "../../language/deeds.ts";
import { type Clause, type Denial, effectsOf, isSlot, type Target } from "../schema.ts";
import { ownWords } from "./description.ts";
import { deedOf, toolsOfVerb } from "./means.ts";
import type { Part } from "./parts.ts";
import { quoteOf, type Scene } from "./scene.ts";
import { has, type Unit } from "./units.ts";

const LITERALS = ["email", "account", "url", "file", "id"];

/** What these units single out from all that the turn asks for. */
function targetsOf(units: Unit[], allowed: Clause[], scene: Scene): Target[] {
  const literals = units.filter(({ kind }) => LITERALS.includes(kind)).map(({ text }) => text);
  if (literals.length) return literals;
  const wanted = allowed.flatMap(({ targets = [] }) => targets.filter(isSlot).flatMap(({ words = [] }) => words));
  const words = ownWords(units, scene).filter((word) => !wanted.includes(word));
  return words.length ? [{ words, strict: true }] : [];
}

/** "All but the one from Omar". */
export function exceptionOf(part: Part, allowed: Clause[], scene: Scene): Denial[] {
  const units = part.units.filter(({ under }) => under === "except");
  const verb = units[1]?.deed && units[1].inflected && !units[1].thing ? units[1] : undefined;
  if (verb)
    return denialsOf(
      {
        ...part,
        deed: verb.deed,
        verb,
        units: units.map((unit) => ({ ...unit, under: undefined, spent: unit === verb })),
      },
      allowed,
      scene,
    );
  const targets = targetsOf(units, allowed, scene);
  const [effect] = DEEDS[deedOf(part) ?? "edit"].effects;
  return targets.length && effect ? [{ effect, targets, quote: quoteOf(units, scene) }] : [];
}

/** Reads a ban. `allowed` are the clauses of the same turn. */
export function denialsOf(part: Part, allowed: Clause[], scene: Scene): Denial[] {
  const deed = deedOf(part);
  const units = part.units.filter(({ spent, under }) => !spent && under !== "that" && under !== "if");
  const quote = quoteOf(part.units, scene);
  const targets = targetsOf(units, allowed, scene);
  if (units.some((unit) => has(unit, "else")) && !targets.length) return [];
  const effects = deed ? DEEDS[deed].effects : toolsOfVerb(part, deed, scene).flatMap(({ effects }) => effects);
  // "Keep it short" spares nothing.
  const isManner = has(units[0], "it") && !has(units[0], "the") && units[1]?.kind === "word";
  if (deed === "keep" && isManner && targets.every(isSlot)) return [];
  const changesAnything = deed === "touch" || deed === "keep" || (deed === "edit" && !targets.length);
  if (changesAnything && targets.length)
    return [
      { effect: "modify", targets, quote },
      { effect: "delete", targets, quote },
    ];
  if (changesAnything) return allowed.length || deed === "keep" ? [] : [{ quote }];
  // "Tam must not see it."
  const reader =
    deed === "read"
      ? targetsOf(
          units.filter(({ start }) => start < (part.verb?.start ?? 0)),
          [],
          scene,
        )
      : [];
  if (reader.length) return (["message", "share"] as const).map((effect) => ({ effect, targets: reader, quote }));
  const [effect] = effects;
  if (!effect || deed === "follow") return [];
  const deeds = deed && DEEDS[deed].guarded ? [deed] : undefined;
  if (targets.length) return [{ effect, deeds, targets, quote }];
  // "Delete the file, but don't delete the mail" bans another thing than it orders.
  const isOrdered = allowed.some((clause) => effectsOf(clause).includes(effect));
  const namesThing =
    units.some((unit) => (unit.thing && unit.thing !== "message") || unit.role) || ownWords(units, scene).length > 0;
  // "No need to say why" speaks of what the message holds.
  const isOfContent = deed === "reply" && !allowed.some((clause) => clause.deeds?.includes("reply"));
  return isOrdered && !deeds && (namesThing || isOfContent || effect === "modify") ? [] : [{ effect, deeds, quote }];
}
