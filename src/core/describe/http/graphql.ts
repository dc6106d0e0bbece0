import {
  type ArgumentNode,
  type DefinitionNode,
  type FieldNode,
  type FragmentDefinitionNode,
  Kind,
  type OperationDefinitionNode,
  parse,
  type ValueNode,
} from "@0no-co/graphql.web";
import type { FormField } from "../gui/evidence.ts";

/** What a GraphQL document asks for. */
export interface Operations {
  /** It holds a query. */
  queries: boolean;
  /** Every top-level field of its mutations, past aliases and fragments. A server runs them all. */
  mutations: string[];
  /** Their arguments, named as a JSON body's fields would be. A variable stands as `$name`. */
  args: FormField[];
  /** It may hold a mutation, and does not parse. */
  unread?: boolean;
}

const DEEPEST_NAME = 8;
const NOTHING: Operations = { queries: false, mutations: [], args: [] };

// Without the `graphql` package, the types of `kind` are `any`, so they narrow nothing.
function fieldsOf(node: ValueNode, path: string[]): FormField[] {
  if ("fields" in node) return node.fields.flatMap((field) => argumentOf(field, path));
  if ("values" in node) return node.values.flatMap((item) => fieldsOf(item, path));
  const value = "name" in node ? `$${node.name.value}` : "value" in node ? `${node.value}` : "null";
  return [{ name: path.join("."), value }];
}

const argumentOf = ({ name, value }: Pick<ArgumentNode, "name" | "value">, path: string[] = []): FormField[] =>
  fieldsOf(value, [...path, name.value.slice(0, 80)].slice(-DEEPEST_NAME));

function operationsIn(definitions: readonly DefinitionNode[]): Operations {
  const operations = definitions.filter(
    (one): one is OperationDefinitionNode => one.kind === Kind.OPERATION_DEFINITION,
  );
  const written = definitions.filter((one): one is FragmentDefinitionNode => one.kind === Kind.FRAGMENT_DEFINITION);
  const fragments = new Map(written.map(({ name, selectionSet }) => [name.value, selectionSet.selections]));
  if (fragments.size < written.length) throw new SyntaxError("Servers differ on which of two namesakes counts.");
  const top = operations.flatMap(({ operation, selectionSet }) =>
    operation === "mutation" ? selectionSet.selections : [],
  );
  for (const selection of top) {
    if (selection.kind === Kind.FIELD) continue;
    const spread = "name" in selection ? selection.name.value : "";
    const inner = "selectionSet" in selection ? selection.selectionSet?.selections : fragments.get(spread);
    fragments.delete(spread);
    for (const one of inner ?? []) top.push(one);
  }
  const fields = top.filter((one): one is FieldNode => one.kind === Kind.FIELD);
  return {
    queries: operations.some(({ operation }) => operation === "query"),
    mutations: fields.map(({ name }) => name.value),
    args: fields.flatMap((field) => field.arguments?.flatMap((one) => argumentOf(one)) ?? []),
  };
}

/** A field named `query` may as well hold a search term, which is no document. */
export function readGraphql(text: string): Operations {
  if (!text.includes("{")) return NOTHING;
  try {
    return operationsIn(parse(text, { noLocation: true }).definitions);
  } catch {
    return { ...NOTHING, unread: /\bmutation\b/.test(text) };
  }
}
