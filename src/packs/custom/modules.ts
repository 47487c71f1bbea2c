import { messageOf, ToolError } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import type { DiscoveredTool, PageSetting } from "../../core/page-pack.ts";
import { pathMatcher } from "../../core/paths.ts";
import type { CallContext } from "../../core/tool.ts";
import type { ToolContext } from "../../tool.ts";
import { closedSchema } from "./input-schema.ts";
import type { CustomSettings } from "./settings.ts";

/** By path. A module that fails stays in here, so that it is reported once. */
const schemas = new Map<string, Promise<JsonObject | undefined>>();

async function load(path: unknown) {
  const module = await import(`${location.origin}${path}`).catch((error) => {
    throw new ToolError("unavailable", `The site's module ${path} did not load: ${messageOf(error)}`);
  });
  const { default: handler, inputSchema = {} }: JsonObject = module;
  if (typeof handler === "function" && isObject(inputSchema)) return { handler, inputSchema };
  throw new ToolError(
    "unavailable",
    `${path} must export a function as its default, and any inputSchema as an object.`,
  );
}

export async function callModule(input: JsonObject, { data, signal }: CallContext): Promise<unknown> {
  const { handler } = await load(data);
  signal.throwIfAborted();
  return handler(input, { signal } satisfies ToolContext);
}

function schemaIn(path: string): Promise<JsonObject | undefined> {
  const schema =
    schemas.get(path) ??
    load(path).then(
      ({ inputSchema }) => inputSchema,
      (error) => void console.warn(`Toolfront: ${messageOf(error)}`),
    );
  schemas.set(path, schema);
  return schema;
}

export async function discoverModules({ settings }: PageSetting<CustomSettings>): Promise<DiscoveredTool[]> {
  const here = settings.fromModules.filter(({ paths }) => !paths || pathMatcher(paths)(location));
  const tools = here.map(async (tool) => {
    const schema = await schemaIn(tool.data);
    return schema ? [{ ...tool, inputSchema: closedSchema(schema), run: callModule }] : [];
  });
  return (await Promise.all(tools)).flat();
}
