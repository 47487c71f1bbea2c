// The 2026 revision copies marked arguments into headers, for gateways that route by them.
import { isObject, type JsonObject } from "../../core/json.ts";

const MARK = "x-mcp-header";
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** Keywords whose values are data, where the mark's name means nothing. */
const DATA_KEYWORDS = ["default", "const", "enum", "examples"];

export interface HeaderParam {
  header: string;
  path: string[];
}

/** Throws for a schema that marks what cannot be a header; such a tool must not be offered. */
export function headerParamsOf(inputSchema: JsonObject): HeaderParam[] {
  const found: HeaderParam[] = [];
  /** `path` is set while only `properties` has been followed. */
  function visit(schema: unknown, path?: string[]): void {
    for (const [keyword, value] of typeof schema === "object" ? Object.entries(schema ?? {}) : []) {
      if (keyword === "properties" && isObject(value)) {
        for (const [name, property] of Object.entries(value)) visit(property, path && [...path, name]);
      } else if (keyword === MARK) {
        const header = `mcp-param-${value}`.toLowerCase();
        const isScalar = isObject(schema) && /^(string|integer|boolean)$/.test(`${schema.type}`);
        const isNew = !found.some((other) => other.header === header);
        if (!path?.length || !isScalar || !isNew || typeof value !== "string" || !TOKEN.test(value)) {
          throw new Error(`its ${MARK} is not valid`);
        }
        found.push({ header, path });
      } else if (!DATA_KEYWORDS.includes(keyword)) visit(value);
    }
  }
  visit(inputSchema, []);
  return found;
}

export function callHeaders(name: string, params: HeaderParam[], input: JsonObject): Record<string, string> {
  const headers: Record<string, string> = { "mcp-name": name };
  for (const { header, path } of params) {
    const value = path.reduce<unknown>((at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : null), input);
    if (typeof value !== "object") headers[header] = headerValue(`${value}`);
  }
  return headers;
}

function headerValue(text: string): string {
  if (/^[!-~]([ -~]*[!-~])?$/.test(text) && !/^=\?base64\?.*\?=$/.test(text)) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(""))}?=`;
}
