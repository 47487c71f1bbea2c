import { messageOf } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import type { Client } from "./client.ts";

const MAX_LISTED_TOOLS = 1000;
const MAX_LIST_PAGES = 200;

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
