import { ToolError } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import type { Question } from "./page-pack.ts";
import type { ToolSpec } from "./tool.ts";

/** What to ask before a write. It refuses an argument that the prompt would show and the server would ignore. */
export function questionFor(tool: ToolSpec, input: JsonObject): Question {
  const { properties = {}, additionalProperties, patternProperties, allOf, anyOf, oneOf, $ref } = tool.inputSchema;
  const names = Object.keys(properties);
  const isOpen = names.length === 0 || additionalProperties || patternProperties || allOf || anyOf || oneOf || $ref;
  const unknown = !isOpen && Object.keys(input).find((name) => !names.includes(name));
  if (unknown) {
    const message = `Unknown argument ${JSON.stringify(unknown.slice(0, 80))}. Nothing was sent. Arguments: ${names.join(", ")}.`;
    throw new ToolError("invalid_input", message);
  }
  // In the schema's order: the browser's own may differ from the agent's.
  const values = [...new Set([...names, ...Object.keys(input)])].flatMap((name): [string, string][] => {
    const { title, default: usual } = (Object.hasOwn(properties, name) && properties[name]) || {};
    const value = Object.hasOwn(input, name) ? input[name] : usual;
    if (value === undefined) return [];
    const text = typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2);
    return [[typeof title === "string" && title ? title : name, text]];
  });
  return { title: tool.title || tool.name, description: tool.description, values, sendsTo: tool.sendsTo };
}
