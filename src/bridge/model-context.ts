// The one file that touches WebMCP.
import type { ToolSpec } from "../core/tool.ts";

interface Registration {
  signal?: AbortSignal;
  exposedTo?: string[];
}

interface ModelContext {
  registerTool(tool: { name: string }, options?: Registration): unknown;
  /** From Chrome 160. */
  waitForToolsUntil?(ready: Promise<unknown>): void;
}

/** An agent with a frozen `modelContext` is known to switch WebMCP off after ten changes of the list in a document. */
const MAX_FROZEN_CHANGES = 8;

export type Execute = (name: string, input: unknown, signal: AbortSignal) => Promise<unknown>;

export function findModelContext(): ModelContext | undefined {
  type Holder = { modelContext?: ModelContext };
  return (document as Holder).modelContext ?? (navigator as Holder).modelContext;
}

export function askAgentsToWait(ready: Promise<unknown>): void {
  try {
    findModelContext()?.waitForToolsUntil?.(ready);
  } catch {
    // The page's Permissions-Policy forbids tools.
  }
}

function descriptorOf({ name, title, description, inputSchema, effect, trustedResult, harmless }: ToolSpec) {
  const annotations = {
    readOnlyHint: effect === "read",
    untrustedContentHint: !trustedResult,
    consequentialHint: effect === "write" && !harmless,
  };
  return { name, title, description, inputSchema, annotations };
}

/**
 * Chromium 156 hands DevTools clients a result unparsed if its JSON is Latin-1 but not ASCII, as
 * Italian or German often is. The same JSON with escapes arrives parsed. Seen with `WebMCP.invokeTool` and a
 * tool that returns `{"word":"perché"}`.
 */
function withoutLatin1(result: unknown): unknown {
  const json = JSON.stringify(result);
  const escaped = json.replace(/[\x80-\xff]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
  return escaped === json || /[\u0100-\uffff]/.test(json) ? result : escaped;
}

export interface Registry {
  /** False on a frozen `modelContext`, where the site's later registrations cannot be seen coming. */
  givesWay: boolean;
  isSiteTool(name: string): boolean;
  /** Makes the registered tools equal to these. */
  offer(tools: ToolSpec[]): Promise<unknown>;
}

/** Keeps our tools registered, and hands a name over whenever the site wants it. */
export function createRegistry(context: ModelContext, execute: Execute, onNameFreed: () => void): Registry {
  const register = context.registerTool;
  const deliver = (result: unknown) =>
    `${register}`.includes("[native code]") && "getTools" in context ? withoutLatin1(result) : result;
  const ours = new Map<string, { signature: string; controller: AbortController; held: boolean }>();
  let changes = 0;
  const siteNames = new Set<string>();
  const siteForm = (name: string) => document.querySelector(`form[toolname="${CSS.escape(name)}"][tooldescription]`);

  function withdraw(name: string): void {
    ours.get(name)?.controller.abort();
    ours.delete(name);
  }

  async function add(tool: ToolSpec, signature: string): Promise<void> {
    const entry = { signature, controller: new AbortController(), held: true };
    ours.set(tool.name, entry);
    const descriptor = {
      ...descriptorOf(tool),
      // Older browsers and the polyfill pass no second argument.
      execute: (input: unknown, call?: Registration) =>
        execute(tool.name, input, call?.signal ?? new AbortController().signal).then(deliver),
    };
    try {
      await register.call(context, descriptor, { signal: entry.controller.signal, exposedTo: tool.exposedTo });
    } catch (error) {
      // Usually the site got there first. The entry stays, so that we do not ask again.
      entry.held = false;
      if (!entry.controller.signal.aborted) console.debug(`Toolfront does not offer ${tool.name}:`, error);
    }
  }

  // The first to register a name keeps it, and the loser's script usually stops there.
  const givesWay = Reflect.set(context, "registerTool", function registerForSite(...args: Parameters<typeof register>) {
    const name = args[0]?.name;
    const signal = args[1]?.signal;
    if (!signal?.aborted) {
      withdraw(name);
      siteNames.add(name);
      signal?.addEventListener?.("abort", () => {
        siteNames.delete(name);
        onNameFreed();
      });
    }
    return register.apply(context, args);
  });

  return {
    givesWay,
    isSiteTool: (name) => siteNames.has(name) || !!siteForm(name),
    offer(tools) {
      const wanted = new Map(tools.map((tool) => [tool.name, JSON.stringify([descriptorOf(tool), tool.exposedTo])]));
      const isNew = tools.some(({ name }) => !ours.has(name));
      const differs = isNew || [...ours].some(([name, { signature }]) => wanted.get(name) !== signature);
      // A tool that stays too long says so when it is called, so the last changes are kept for new ones.
      if (!differs || (!givesWay && changes >= (isNew ? MAX_FROZEN_CHANGES : MAX_FROZEN_CHANGES / 2)))
        return Promise.resolve();
      changes++;
      for (const [name, { signature, held }] of ours) {
        if (wanted.get(name) === signature) continue;
        withdraw(name);
        // A form that arrived while we held its name registers only when the attribute is set again. Seen in Chromium 156.
        const form = held && siteForm(name);
        if (form) {
          form.removeAttribute("toolname");
          form.setAttribute("toolname", name);
        }
      }
      return Promise.all(tools.map((tool) => ours.has(tool.name) || add(tool, wanted.get(tool.name) ?? "")));
    },
  };
}
