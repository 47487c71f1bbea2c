import type { z } from "zod";
import { rulesOf } from "../../core/action-rules.ts";
import type { JsonSchema } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import { CURSOR, jsonLength } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";
import { handlers } from "./handlers.ts";
import { closedSchema } from "./input-schema.ts";
import { type CustomTool, options } from "./options.ts";
import type { CustomSettings } from "./settings.ts";

type Kind = Omit<ToolSpec, "name" | "description" | "inputSchema">;

function kindOf({ data, http, click, event, target, module, effect, steps, expect, query }: CustomTool): Kind {
  if (data !== undefined) {
    // Wrapped, so that `0` and `false` count as data too.
    const maxChars = jsonLength(data ?? {});
    return { handler: "data", data: { value: data }, maxChars, effect: "read", runs: "anywhere" };
  }
  const inPage = {
    effect: effect ?? (http?.method === "GET" || steps?.every(({ open }) => open) ? "read" : "write"),
    runs: "page",
  } as const;
  if (http) {
    const sendsTo = inPage.effect === "write" ? `${http.method} ${http.path}` : undefined;
    return { handler: "http", data: { ...http, expect }, sendsTo, ...inPage };
  }
  if (steps) return { handler: "steps", data: { steps, expect, query }, asksItself: true, goesOn: true, ...inPage };
  if (click) return { handler: "click", data: click, trustedResult: true, ...inPage };
  if (event) return { handler: "event", data: { event, target }, trustedResult: true, ...inPage };
  return { handler: "module", data: module, ...inPage };
}

const FIELDS: JsonSchema = {
  type: "array",
  items: { type: "string" },
  description: "Return only these, such as user.name",
};

/** A reading request can be made again for another part of its reply. An argument of the owner's keeps its name. */
function withReplyArguments(spec: ToolSpec, { http, expect }: CustomTool): ToolSpec {
  if (!http || spec.effect !== "read") return spec;
  const { properties = {} } = spec.inputSchema;
  const added = Object.entries({ ...(!http.fields && { fields: FIELDS }), cursor: CURSOR }).filter(
    ([name]) => !(name in properties),
  );
  const inputSchema = { ...spec.inputSchema, properties: { ...properties, ...Object.fromEntries(added) } };
  return { ...spec, inputSchema, data: { ...http, expect, ownArguments: added.map(([name]) => name) } };
}

export const custom: Pack<z.infer<typeof options>, CustomSettings> = {
  id: "custom",
  summary: "Your own tools: recorded steps, fixed data, a request to your site, a click, an event or an ES module.",
  options,
  plan(declared, { limits }) {
    const tools: ToolSpec[] = [];
    const settings: CustomSettings = { needs: {}, fromModules: [] };
    if (Object.values(declared.tools).some(({ steps }) => steps))
      Object.assign(settings, rulesOf(limits), { hasSteps: true });
    for (const [name, tool] of Object.entries(declared.tools)) {
      const { title, description, paths, inputSchema, module } = tool;
      const spec = { name, title, description, paths, ...kindOf(tool) };
      if (module && !inputSchema) settings.fromModules.push({ ...spec, data: module });
      else tools.push(withReplyArguments({ ...spec, inputSchema: closedSchema(inputSchema) }, tool));
      const needed = tool.click ?? tool.target;
      if (needed) settings.needs[name] = needed;
    }
    return { tools, settings, reserves: (name) => Object.hasOwn(declared.tools, name) };
  },
  handlers,
  discoverable: ({ options }) => Object.keys(options.tools),
};
