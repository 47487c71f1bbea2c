// Turns the server's list into tools for the page.
import { isToolError, messageOf, ToolError } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import type { DiscoveredTool } from "../../core/page-pack.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import type { Client } from "../../site/mcp/client.ts";
import { listAll } from "../../site/mcp/list-tools.ts";
import { MAX_ANSWER_BYTES } from "../../site/mcp/wire.ts";
import { callHeaders, headerParamsOf } from "./header-params.ts";
import { type ClientSettings, matches } from "./settings.ts";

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
