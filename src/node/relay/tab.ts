// One tab's WebMCP tools, as an MCP server needs them.

import { type CallToolResult, isCallToolResult, isSpecType, type Tool } from "@modelcontextprotocol/server";
import pLimit from "p-limit";
import { isObject, type JsonObject } from "../../core/json.ts";
import { toCallToolResult } from "../../edge/mcp/results.ts";
import { type Ask, callTool } from "../browser/call-tool.ts";
import type { PageTool, PageTools } from "../browser/page-tools.ts";

const NOBODY = { nobody: "Ask the user to start the relay with --headed, or to do this on the site." };

export interface TabOptions {
  headed?: boolean;
  /** Seconds for one call. */
  timeout: number;
  settle?: number;
}

export class RelayedTab {
  readonly #tools: PageTools;
  readonly #options: TabOptions;
  #settling?: Promise<void>;
  readonly #inTurn = pLimit(1);

  /** `onListChanged` is called once a change has settled, and only if the list is then a different one. */
  constructor(tools: PageTools, options: TabOptions, onListChanged: () => void) {
    this.#tools = tools;
    this.#options = options;
    let announced = JSON.stringify(this.#describeAll());
    tools.on("change", () => {
      this.#settling ??= tools.settle(options.settle).then(() => {
        this.#settling = undefined;
        const current = JSON.stringify(this.#describeAll());
        if (current !== announced) onListChanged();
        announced = current;
      });
    });
  }

  async list(): Promise<Tool[]> {
    await this.#settling;
    return this.#describeAll();
  }

  isRead(name: string): boolean {
    return !!this.#find(name)?.annotations?.readOnly;
  }

  async call(name: string, input: JsonObject, signal: AbortSignal, ask?: Ask): Promise<CallToolResult | undefined> {
    if (!this.#find(name)) await this.#settling;
    if (this.isRead(name)) return this.#run(name, input, signal, ask);
    // In turn, as a person would use the page: each may open a prompt, or leave the page.
    return this.#inTurn(() => this.#run(name, input, signal, ask));
  }

  async #run(name: string, input: JsonObject, signal: AbortSignal, ask?: Ask): Promise<CallToolResult | undefined> {
    const tool = this.#find(name);
    if (!tool) return undefined;
    const { headed, timeout: timeoutSeconds } = this.#options;
    const confirmer = headed ? "person" : ask ? { ask } : NOBODY;
    const result = await callTool(this.#tools, tool, input, { confirmer, timeoutSeconds, signal });
    if (!tool.annotations?.readOnly) {
      // The agent's next call is meant for the page that this one leads to.
      await this.#tools.catchUp();
      await this.#settling;
    }
    if (isObject(result) && Array.isArray(result.content) && isCallToolResult(result)) return result;
    return toCallToolResult(result);
  }

  /** Frames may repeat a name, and MCP has room for one. */
  #find(name: string): PageTool | undefined {
    const named = this.#tools.list().filter((tool) => tool.name === name && !tool.annotations?.debugging);
    return named.find(({ frameId }) => frameId === this.#tools.mainFrameId) ?? named[0];
  }

  #describeAll(): Tool[] {
    const names = new Set(this.#tools.list().map(({ name }) => name));
    return [...names].flatMap((name) => this.#find(name) ?? []).map(describe);
  }
}

function describe({ name, description, inputSchema, annotations = {} }: PageTool): Tool {
  // Silence is not a promise: WebMCP has no way to say that a tool destroys nothing.
  const hints = { readOnlyHint: !!annotations.readOnly, ...(annotations.consequential && { destructiveHint: true }) };
  const tool = { name, description, annotations: hints, inputSchema: { type: "object", ...inputSchema } };
  // Browsers register any schema, while a client refuses the whole list over one bad one.
  const isUsable = isSpecType.Tool(tool) && Object.values(inputSchema?.properties ?? {}).every(isObject);
  return isUsable ? (tool as Tool) : { ...tool, inputSchema: { type: "object" } };
}
