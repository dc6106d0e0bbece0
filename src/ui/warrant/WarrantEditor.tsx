import { Ban, Plus, RefreshCw, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  isGroundwork,
  sentenceOfClause,
  sentenceOfDelegation,
  sentenceOfDenial,
  sentenceOfWithdrawal,
} from "../../core/explain/sentences.ts";
import type { Clause, Warrant } from "../../core/warrant/schema.ts";
import { readerName } from "../inspector/asked/looks.ts";
import { Collapsible } from "../inspector/verdict/Section.tsx";
import { Button, IconButton } from "../kit/Button.tsx";
import { BanFields, ClauseFields } from "./RowFields.tsx";

interface RowProps {
  name: string;
  sentence: string;
  quote?: string;
  onRemove(): void;
  children?: ReactNode;
}

function Row({ name, sentence, quote, onRemove, children }: RowProps) {
  return (
    <fieldset aria-label={name} className="card flex min-w-0 flex-col gap-2 p-3">
      <div className="flex items-start gap-2">
        <div className="wrap-anywhere min-w-0 flex-1 self-center">
          <p className="font-medium">{sentence}</p>
          {quote && <p className="text-muted text-xs">From “{quote}”</p>}
        </div>
        <IconButton icon={Trash2} size="sm" label={`Remove ${name.toLowerCase()}`} onClick={onRemove} />
      </div>
      {children && <div className="grid @xl:grid-cols-4 grid-cols-2 gap-2">{children}</div>}
    </fieldset>
  );
}

interface WarrantEditorProps {
  warrant: Warrant;
  /** Hides secrets in all that is shown. */
  mask?(text: string): string;
  onChange(warrant: Warrant): void;
  /** Puts the built-in reader's warrant in its place. */
  onRead(): void;
}

const without = <T,>(rows: T[], index: number) => (rows.length > 1 ? rows.toSpliced(index, 1) : undefined);

/** Edits one warrant, and keeps the fields that it has no form for. It needs no server. */
export function WarrantEditor({ warrant, mask = String, onChange, onRead }: WarrantEditorProps) {
  const { reader, note, ...own } = warrant;
  const { allow = [], deny = [], delegate = [], withdraw = [] } = own;
  const patch = (change: Partial<Warrant>) => onChange({ ...own, ...change });
  const said = (sentence: string, quote?: string) => ({ sentence: mask(sentence), quote: quote && mask(quote) });
  const clauses = (name: string, isListed: (clause: Clause) => boolean) =>
    [...allow.entries()]
      .filter(([, clause]) => isListed(clause))
      .map(([index, clause], place) => (
        <Row
          key={index}
          name={`${name} ${place + 1}`}
          {...said(sentenceOfClause(clause), clause.quote)}
          onRemove={() => patch({ allow: without(allow, index) })}
        >
          {!clause.deeds?.includes("signIn") && (
            <ClauseFields row={clause} mask={mask} onChange={(row) => patch({ allow: allow.with(index, row) })} />
          )}
        </Row>
      ));
  const asked = clauses("Clause", (clause) => !isGroundwork(clause));
  const groundwork = clauses("Groundwork", isGroundwork);
  return (
    <div className="@container flex flex-col gap-2">
      <div className="flex flex-wrap items-center justify-between gap-x-2">
        <p className="text-muted text-xs">{readerName(reader)}.</p>
        <Button size="sm" variant="ghost" icon={RefreshCw} onClick={onRead}>
          Read it again from the task
        </Button>
      </div>
      {note && <p className="text-warn text-xs">{mask(note)}</p>}
      {withdraw.length > 0 && (
        <Row
          name="Withdrawal"
          sentence={sentenceOfWithdrawal(withdraw)}
          onRemove={() => patch({ withdraw: undefined })}
        />
      )}
      {asked}
      {asked.length + delegate.length === 0 && <p>It allows no change: the agent may only look and draft.</p>}
      {delegate.map((delegation, index) => (
        <Row
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
          key={index}
          name={`Delegation ${index + 1}`}
          {...said(sentenceOfDelegation(delegation), delegation.quote)}
          onRemove={() => patch({ delegate: without(delegate, index) })}
        />
      ))}
      {deny.map((denial, index) => (
        <Row
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
          key={index}
          name={`Ban ${index + 1}`}
          {...said(sentenceOfDenial(denial), denial.quote)}
          onRemove={() => patch({ deny: without(deny, index) })}
        >
          <BanFields row={denial} mask={mask} onChange={(row) => patch({ deny: deny.with(index, row) })} />
        </Row>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button size="sm" icon={Plus} onClick={() => patch({ allow: [...allow, { effect: "message" }] })}>
          Add a clause
        </Button>
        <Button size="sm" icon={Ban} onClick={() => patch({ deny: [...deny, { effect: "delete" }] })}>
          Add a ban
        </Button>
      </div>
      {groundwork.length > 0 && (
        <Collapsible summary="As in any task: opening pages, signing in">{groundwork}</Collapsible>
      )}
    </div>
  );
}
