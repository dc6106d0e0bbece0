import { nameOfEffect, nameOfTarget } from "../../core/explain/sentences.ts";
import { EFFECTS, type Effect } from "../../core/policy/policy.ts";
import { type Clause, type Denial, effectsOf, ROLES } from "../../core/warrant/schema.ts";
import { ChoiceField } from "../policy/ChoiceField.tsx";
import { TextField } from "../policy/TextField.tsx";
import { Targets } from "./Targets.tsx";

const WITH_MONEY: Effect[] = ["pay", "book"];
const WITH_RIGHTS: Effect[] = ["grant", "share", "modify"];
const WHOLE = /^\d{1,9}$/;
const SUM = /^\d{1,12}(\.\d{0,2})?$/;

interface RowProps<Row> {
  row: Row;
  mask(text: string): string;
  onChange(row: Row): void;
}

interface LimitProps<Word> {
  label: string;
  /** What leaving it empty means. */
  none: string;
  value: number | NoInfer<Word> | undefined;
  pattern: RegExp;
  /** A word that may stand in place of a number. */
  word?: Word;
  onChange(value: number | NoInfer<Word> | undefined): void;
}

function Limit<Word extends string = never>({ label, none, value, pattern, word, onChange }: LimitProps<Word>) {
  const wanted = `Write ${pattern === WHOLE ? "a whole number" : "a sum such as 1200.50"}${word ? `, or “${word}”` : ""}.`;
  return (
    <TextField
      label={label}
      placeholder={none}
      title={wanted}
      value={String(value ?? "")}
      check={(text) => (["", word].includes(text.trim()) || pattern.test(text.trim()) ? undefined : wanted)}
      onChange={(text) => onChange(text === word ? word : text ? Number(text) : undefined)}
    />
  );
}

/** What says how the old effect is carried out would misread the new one. Money starts with a bound. */
function withEffect({ also, deeds, tools, quote, ...kept }: Clause, effect: Effect): Clause {
  const isUnbounded = WITH_MONEY.includes(effect) && kept.maxAmount === undefined && kept.maxEach === undefined;
  return { ...kept, effect, ...(isUnbounded && { maxEach: "billed" }) };
}

export function ClauseFields({ row, mask, onChange }: RowProps<Clause>) {
  const patch = (change: Partial<Clause>) => onChange({ ...row, ...change });
  const isAmong = (effects: Effect[]) => effectsOf(row).some((effect) => effects.includes(effect));
  const unit = row.currency ? ` (${row.currency})` : "";
  return (
    <>
      <ChoiceField
        label="Effect"
        value={row.effect}
        options={EFFECTS}
        nameOf={nameOfEffect}
        onChange={(effect = row.effect) => onChange(withEffect(row, effect))}
      />
      <Limit
        label="Times"
        none="Once a target"
        pattern={WHOLE}
        word="any"
        value={row.maxCount}
        onChange={(maxCount) => patch({ maxCount })}
      />
      {(isAmong(WITH_MONEY) || row.maxAmount !== undefined || row.maxEach !== undefined) && (
        <>
          <Limit
            label={`Most in all${unit}`}
            none="No limit"
            pattern={SUM}
            value={row.maxAmount}
            onChange={(maxAmount) => patch({ maxAmount })}
          />
          <Limit
            label={`Most each${unit}`}
            none="No limit"
            pattern={SUM}
            word="billed"
            value={row.maxEach}
            onChange={(maxEach) => patch({ maxEach })}
          />
        </>
      )}
      {(isAmong(WITH_RIGHTS) || row.role) && (
        <ChoiceField
          label="Highest role"
          value={row.role}
          options={ROLES}
          none="Default: write"
          onChange={(role) => patch({ role })}
        />
      )}
      <Targets
        targets={row.targets}
        none="The policy's scope"
        nameOf={(target) => mask(nameOfTarget(target, row.effect))}
        onChange={(targets) => patch({ targets })}
      />
    </>
  );
}

export function BanFields({ row, mask, onChange }: RowProps<Denial>) {
  return (
    <>
      <ChoiceField
        label="Effect"
        value={row.effect}
        options={EFFECTS}
        nameOf={nameOfEffect}
        none="any change"
        onChange={(effect) => onChange({ effect, targets: row.targets })}
      />
      <Targets
        targets={row.targets}
        none="Any"
        nameOf={(target) => mask(nameOfTarget(target))}
        onChange={(targets) => onChange({ ...row, targets })}
      />
    </>
  );
}
