// Lists and calls the tools of a `modelContext` that a script provides.
import { messageOf } from "../../../core/errors.ts";
import { isObject } from "../../../core/json.ts";
import type { HostedResult, HostedTool } from "./types.ts";

export interface Descriptor {
  name?: unknown;
  description?: unknown;
  inputSchema?: unknown;
  annotations?: unknown;
  execute?(input: unknown): unknown;
}

export interface Host {
  registerTool(tool: Descriptor, options?: { signal?: AbortSignal }): unknown;
  getTools?(): Promise<Descriptor[]>;
  executeTool?(tool: Descriptor | undefined, input: unknown): Promise<unknown>;
}

const PROBE = "toolfront_check_probe";

export const flagsOf = (annotations: unknown): Record<string, boolean> =>
  Object.fromEntries(Object.entries(isObject(annotations) ? annotations : {}).map(([key, on]) => [key, !!on]));

export async function listHosted(host: Host): Promise<HostedTool[]> {
  return ((await host.getTools?.()) ?? []).map(({ name, description, inputSchema, annotations }) => ({
    name: String(name),
    description: String(description ?? ""),
    // Up to Chrome 153 it was JSON text.
    schema: typeof inputSchema === "string" ? inputSchema : inputSchema ? JSON.stringify(inputSchema) : undefined,
    annotations: flagsOf(annotations),
  }));
}

const find = async (host: Host, name: string) => (await host.getTools?.())?.find((tool) => tool.name === name);

/** Asked of a tool of our own: trying both ways on the site's tool could run it twice. */
async function takesObjects(host: Host): Promise<boolean> {
  const registration = new AbortController();
  let received: unknown;
  const execute = (input: unknown) => {
    received = input;
    return "done";
  };
  try {
    await host.registerTool({ name: PROBE, description: PROBE, execute }, { signal: registration.signal });
    await host.executeTool?.(await find(host, PROBE), { arrived: true });
  } catch {
    // It wants JSON text.
  }
  registration.abort();
  return isObject(received) && received.arrived === true;
}

let wantsObjects: Promise<boolean> | undefined;

export async function callHosted(host: Host, name: string, input: object): Promise<HostedResult> {
  try {
    wantsObjects ??= takesObjects(host);
    const given = (await wantsObjects) ? input : JSON.stringify(input);
    const result = await host.executeTool?.(await find(host, name), given);
    return { text: typeof result === "string" ? result : JSON.stringify(result ?? null) };
  } catch (error) {
    return { thrown: messageOf(error) };
  }
}
