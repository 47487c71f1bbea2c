// What a script says about tools, without running it.
import { type AnyNode, type ObjectExpression, parse } from "acorn";
import { simple } from "acorn-walk";
import { isObject, type JsonObject } from "../../../core/json.ts";

/** Stands for a value that only running the script would give. */
export const COMPUTED = Symbol("computed");
/** Constants that name each other could expand without end. */
const MAX_STEPS = 200_000;
const MAX_DEPTH = 64;

export interface ScriptReading {
  imports: string[];
  /** Object literals that describe a tool. Each field is plain data, or COMPUTED. */
  descriptors: { fields: JsonObject; line: number }[];
  /** The value of a constant. */
  constant(name: string): unknown;
}

function parseEither(source: string): AnyNode | undefined {
  for (const sourceType of ["module", "script"] as const) {
    try {
      return parse(source, { ecmaVersion: "latest", sourceType, locations: true });
    } catch {
      // Try the other kind.
    }
  }
  return undefined;
}

function keyOf(property: ObjectExpression["properties"][number]): string | undefined {
  if (property.type !== "Property" || property.computed) return undefined;
  const { key } = property;
  return key.type === "Identifier" ? key.name : key.type === "Literal" ? String(key.value) : undefined;
}

function evaluator(declared: Map<string, AnyNode | undefined>) {
  let steps = 0;
  return function evaluate(node: AnyNode | null | undefined, depth = 0): unknown {
    if (!node || depth > MAX_DEPTH || ++steps > MAX_STEPS) return COMPUTED;
    const inner = (child: AnyNode | null | undefined) => evaluate(child, depth + 1);
    switch (node.type) {
      case "Literal":
        return node.regex || node.bigint ? COMPUTED : node.value;
      case "TemplateLiteral":
        return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : COMPUTED;
      case "Identifier":
        return inner(declared.get(node.name));
      case "UnaryExpression": {
        // Minifiers write true as !0.
        const value = inner(node.argument);
        if (typeof value !== "number") return COMPUTED;
        return node.operator === "!" ? !value : node.operator === "-" ? -value : COMPUTED;
      }
      case "ArrayExpression": {
        const items = node.elements.map(inner);
        return items.includes(COMPUTED) ? COMPUTED : items;
      }
      case "ObjectExpression": {
        const entries = node.properties.map((part) => [keyOf(part), "value" in part ? inner(part.value) : COMPUTED]);
        const isKnown = entries.every(([key, value]) => key !== undefined && value !== COMPUTED);
        return isKnown ? Object.fromEntries(entries) : COMPUTED;
      }
      default:
        return COMPUTED;
    }
  };
}

export function readScript(source: string): ScriptReading {
  const declared = new Map<string, AnyNode | undefined>();
  const specifiers: (AnyNode | null | undefined)[] = [];
  const literals = new Set<ObjectExpression>();
  const program = parseEither(source);
  const addImport = ({ source }: { source?: AnyNode | null }) => void specifiers.push(source);
  // Scopes are not followed, so a name that is given a value twice is unknown.
  const declare = (id: AnyNode, value?: AnyNode | null) => {
    if (id.type === "Identifier") declared.set(id.name, declared.has(id.name) ? undefined : (value ?? undefined));
  };
  try {
    if (program)
      simple(program, {
        VariableDeclarator: ({ id, init }) => declare(id, init),
        AssignmentExpression: ({ left }) => declare(left),
        Function({ params }) {
          for (const parameter of params) declare(parameter);
        },
        ImportDeclaration: addImport,
        ImportExpression: addImport,
        ExportAllDeclaration: addImport,
        ExportNamedDeclaration: addImport,
        ObjectExpression(node) {
          const keys = node.properties.map(keyOf);
          const isDescribed = keys.includes("description") || keys.includes("inputSchema");
          if (keys.includes("name") && keys.includes("execute") && isDescribed) literals.add(node);
        },
        CallExpression({ callee, arguments: [first] }) {
          const called = callee.type === "MemberExpression" ? callee.property : callee;
          const registers = called.type === "Identifier" && called.name === "registerTool";
          if (registers && first?.type === "ObjectExpression") literals.add(first);
        },
      });
  } catch (error) {
    // Code that nests deeper than the stack: what was read so far stands.
    if (!(error instanceof RangeError)) throw error;
  }

  const evaluate = evaluator(declared);
  const fieldsOf = ({ properties }: ObjectExpression): JsonObject => {
    // A spread may supply any of them.
    const open = properties.some((part) => keyOf(part) === undefined);
    return Object.fromEntries([
      ...(open ? ["description", "inputSchema", "annotations"].map((key) => [key, COMPUTED]) : []),
      ...properties.flatMap((part) => ("value" in part ? [[keyOf(part), evaluate(part.value)]] : [])),
    ]);
  };
  return {
    imports: specifiers.map((node) => evaluate(node)).filter((value) => typeof value === "string"),
    descriptors: [...literals].map((node) => ({ fields: fieldsOf(node), line: node.loc?.start.line ?? 1 })),
    constant: (name) => evaluate(declared.get(name)),
  };
}

export const objectOr = (value: unknown): JsonObject => (isObject(value) ? value : {});
