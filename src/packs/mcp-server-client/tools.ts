// Turns the server's list into tools for the page.
import { isToolError, messageOf, ToolError } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import type { DiscoveredTool } from "../../core/page-pack.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import type { Client } from "./client.ts";
import { callHeaders, headerParamsOf } from "./header-params.ts";
import type { ClientSettings } from "./settings.ts";
import { MAX_ANSWER_BYTES } from "./wire.ts";

const MAX_LISTED_TOOLS = 1000;
const MAX_LIST_PAGES = 200;
/** After these, the visitor's tools are probably no longer the listed ones. */
const STALE_CODES = ["sign_in_required", "not_allowed", "invalid_input"];

export async function listTools(
  client: Client,
  settings: ClientSettings,
  onStale: () => void,
): Promise<DiscoveredTool[]> {
  const isStateless = await client.isStateless();
  return (await listAll(client)).flatMap((listed) => {
    const { name } = listed;
    try {
      if (typeof name !== "string" || !TOOL_NAME.test(name)) throw new Error("WebMCP does not accept its name");
      if (!matches(settings.allow ?? ["*"], name) || matches(settings.deny ?? [], name)) return [];
      const spec = specOf(name, listed);
      const params = isStateless ? headerParamsOf(spec.inputSchema) : [];
      const run: DiscoveredTool["run"] = (input, { signal }) => {
        const options = { signal, headers: callHeaders(name, params, input), isWrite: spec.effect === "write" };
        return client.request("tools/call", { name, arguments: input }, options).then(completed, (error) => {
          if (isToolError(error) && STALE_CODES.includes(error.code)) onStale();
          throw error;
        });
      };
      return { ...spec, exposedTo: settings.exposedTo, run };
    } catch (error) {
      console.warn(`Toolfront does not offer the MCP tool ${JSON.stringify(name)}: ${messageOf(error)}.`);
      return [];
    }
  });
}

export async function listAll(client: Client): Promise<JsonObject[]> {
  let tools: JsonObject[] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if (cursors.size === MAX_LIST_PAGES || tools.length >= MAX_LISTED_TOOLS) {
      console.warn(`Toolfront stopped reading the MCP server's list after ${tools.length} tools.`);
      break;
    }
    cursors.add(cursor);
    const page: JsonObject = await client.request("tools/list", { cursor }).catch((error) => {
      if (tools.length === 0) throw error;
      console.warn(`Toolfront read only a part of the MCP server's list: ${messageOf(error)}`);
      return {};
    });
    if (Array.isArray(page.tools)) tools = tools.concat(page.tools.filter(isObject));
    cursor = page.nextCursor;
  } while (typeof cursor === "string" && !cursors.has(cursor));
  return tools.slice(0, MAX_LISTED_TOOLS);
}

function matches(patterns: string[], name: string): boolean {
  return patterns.some((pattern) =>
    RegExp(`^${pattern.replaceAll(".", "\\.").replace(/\*+/g, ".*")}$`, "i").test(name),
  );
}

const textOf = (value: unknown) => (typeof value === "string" && value.trim() ? value : undefined);

function specOf(name: string, listed: JsonObject): Omit<DiscoveredTool, "run"> {
  const inputSchema = listed.inputSchema ?? { type: "object" };
  if (!isObject(inputSchema)) throw new Error("its inputSchema is not an object");
  const hints = isObject(listed.annotations) ? listed.annotations : {};
  const title = textOf(listed.title) ?? textOf(hints.title);
  return {
    name,
    title,
    // WebMCP demands one, and MCP does not.
    description: textOf(listed.description) ?? title ?? name,
    inputSchema,
    effect: hints.readOnlyHint === true ? "read" : "write",
    // In MCP, a write is destructive unless it says otherwise.
    harmless: hints.destructiveHint === false,
    runs: "page",
    checksOwnInput: true,
    maxChars: MAX_ANSWER_BYTES,
  };
}

function completed(result: JsonObject): JsonObject {
  if ((result.resultType ?? "complete") === "complete") return result;
  throw new ToolError(
    "unavailable",
    "The site's server needs more input than a tool call can give. Ask the visitor to do this on the page.",
  );
}
