import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession, Page, Request } from "playwright-core";
import { messageOf } from "../../core/errors.ts";
import type { JsonObject, JsonSchema } from "../../core/json.ts";
import { within } from "../within.ts";

/** Registrations have settled when neither they nor the network have stirred for this long. */
const QUIET_MS = 750;
const POLL_MS = 50;
const MAX_SETTLE_MS = 10_000;
/** Long enough for the timer in which a tool starts its navigation. */
const AFTERMATH = "new Promise((resolve) => setTimeout(resolve, 100))";
/** A page that hangs confirms nothing. */
const HUNG_MS = 3000;

/** A tool as the DevTools protocol reports it. */
export interface PageTool {
  /** From Chrome 160. It names one registration, where a name may since have passed to another tool. */
  toolId?: string;
  name: string;
  description: string;
  inputSchema?: JsonSchema;
  annotations?: {
    readOnly?: boolean;
    untrustedContent?: boolean;
    consequential?: boolean;
    debugging?: boolean;
    autosubmit?: boolean;
  };
  frameId: string;
  /** Set for a declarative form. */
  backendNodeId?: number;
  stackTrace?: { callFrames: { url: string; lineNumber: number }[] };
}

export interface ToolResponse {
  status: "Completed" | "Canceled" | "Error";
  output?: unknown;
  errorText?: string;
  exception?: { description?: string };
}

/** The part of the protocol that we use. Playwright's types may lag behind the browser's. */
interface WebMcpSession {
  send(method: string, params?: object): Promise<{ invocationId: string }>;
  on(event: "WebMCP.toolsAdded" | "WebMCP.toolsRemoved", listener: (event: { tools: PageTool[] }) => void): void;
  on(event: "WebMCP.toolResponded", listener: (event: ToolResponse & { invocationId: string }) => void): void;
}

/** The WebMCP tools of one tab, seen from outside the page, however they were registered. */
export class PageTools extends EventEmitter<{ change: [] }> {
  readonly page: Page;
  mainFrameId?: string;
  readonly #session: WebMcpSession;
  readonly #tools = new Map<string, PageTool>();
  readonly #loading = new Set<Request>();
  /** An answer can come before the id of its call, and twice after a navigation. */
  readonly #responses = new Map<string, ToolResponse | ((response: ToolResponse) => void)>();
  #stirredAt = Date.now();
  #pagesShown = 0;

  private constructor(page: Page, session: CDPSession) {
    super();
    this.page = page;
    this.#session = session as unknown as WebMcpSession;
    const keyOf = ({ frameId, name }: PageTool) => `${frameId} ${name}`;
    this.#session.on("WebMCP.toolsAdded", ({ tools }) => {
      for (const tool of tools) this.#tools.set(keyOf(tool), tool);
      this.#changed();
    });
    this.#session.on("WebMCP.toolsRemoved", ({ tools }) => {
      for (const tool of tools) {
        if (this.#tools.get(keyOf(tool))?.toolId === tool.toolId) this.#tools.delete(keyOf(tool));
      }
      this.#changed();
    });
    this.#session.on("WebMCP.toolResponded", (response) => {
      const waiting = this.#responses.get(response.invocationId);
      if (typeof waiting === "function") waiting(response);
      else if (!waiting) this.#responses.set(response.invocationId, response);
    });
    // A navigation sends no toolsRemoved, and a page restored from the back/forward cache no toolsAdded.
    // Seen in Chromium 156, by logging the events across a link and Back.
    session.on("Page.frameNavigated", ({ frame, type }) => {
      if (!frame.parentId) [this.mainFrameId, this.#pagesShown] = [frame.id, this.#pagesShown + 1];
      this.#forget(frame.parentId ? frame.id : undefined);
      if (type === "BackForwardCacheRestore") this.#replay().catch(() => {});
    });
    session.on("Page.frameDetached", ({ frameId }) => this.#forget(frameId));
    // New tools are on their way.
    session.on("Page.frameRequestedNavigation", () => this.#changed());
    session.on("Page.navigatedWithinDocument", () => this.#changed());
    page.on("request", (request) => {
      if (["document", "script", "fetch", "xhr"].includes(request.resourceType())) this.#loading.add(request);
    });
    const finish = (request: Request) => {
      if (this.#loading.delete(request)) this.#stirredAt = Date.now();
    };
    page.on("requestfinished", finish).on("requestfailed", finish);
  }

  /** With `optional`, a Chromium that is too old for WebMCP lists no tools instead of failing. */
  static async attach(page: Page, { optional = false } = {}): Promise<PageTools> {
    const session = await page.context().newCDPSession(page);
    const tools = new PageTools(page, session);
    await session.send("Page.enable");
    await tools.#session.send("WebMCP.enable").catch((error) => {
      if (!optional) throw error;
    });
    return tools;
  }

  list(): PageTool[] {
    return [...this.#tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Waits until the page has stopped registering tools. */
  async settle(quietMs = QUIET_MS): Promise<void> {
    this.#stirredAt = Date.now();
    const deadline = Date.now() + MAX_SETTLE_MS + quietMs;
    while (Date.now() < deadline && (this.#loading.size > 0 || Date.now() - this.#stirredAt < quietMs)) {
      await sleep(POLL_MS);
      // A page that is too busy to answer could not have registered anything, so that time is no quiet.
      const asked = Date.now();
      await this.#waitForPage("0", deadline - asked);
      this.#stirredAt = Math.min(Date.now(), this.#stirredAt + Date.now() - asked);
    }
    // What is still open is a long poll or a stream, which need not hold up the next wait.
    this.#loading.clear();
  }

  /** Waits until a navigation or a registration that the last call set off has been reported. */
  catchUp(): Promise<void> {
    return this.#waitForPage(AFTERMATH, HUNG_MS);
  }

  async call(tool: PageTool, input: JsonObject, signal?: AbortSignal): Promise<ToolResponse> {
    if (signal?.aborted) return { status: "Canceled" };
    let finish: (response: ToolResponse) => void = () => {};
    const finished = new Promise<ToolResponse>((resolve) => (finish = resolve)).then(withParsedOutput);
    // The protocol refuses both together.
    const which = tool.toolId === undefined ? { toolName: tool.name } : { toolId: tool.toolId };
    const started = this.#session
      .send("WebMCP.invokeTool", { frameId: tool.frameId, ...which, input })
      .then(({ invocationId }) => {
        const early = this.#responses.get(invocationId);
        if (typeof early === "object") finish(early);
        else this.#responses.set(invocationId, finish);
        finished.then(() => this.#responses.delete(invocationId));
        return invocationId;
      });
    started.catch((error) => finish({ status: "Error", errorText: messageOf(error) }));
    const cancel = () => {
      started.then((invocationId) => this.#session.send("WebMCP.cancelInvocation", { invocationId })).catch(() => {});
      setTimeout(finish, HUNG_MS, { status: "Canceled" } as const).unref();
    };
    const onGone = () => finish({ status: "Error", errorText: "The page was closed." });
    // Chromium answers for a page that has gone once the next one is parsed, but not a call that came as it went.
    const lost = { status: "Error", errorText: "The page changed before the tool answered." } as const;
    const [isOfPage, since] = [tool.frameId === this.mainFrameId, this.#pagesShown];
    const onLoaded = () => isOfPage && this.#pagesShown > since && setTimeout(finish, HUNG_MS, lost).unref();
    signal?.addEventListener("abort", cancel);
    this.page.once("close", onGone).once("crash", onGone).on("load", onLoaded);
    return finished.finally(() => {
      this.page.off("close", onGone).off("crash", onGone).off("load", onLoaded);
      signal?.removeEventListener("abort", cancel);
    });
  }

  async #waitForPage(expression: string, limitMs: number): Promise<void> {
    const ran = this.#session.send("Runtime.evaluate", { expression, awaitPromise: true });
    await within(Math.max(0, limitMs) / 1000, ran).catch(() => {});
  }

  /** Drops one frame's tools, or all of them. */
  #forget(frameId: string | undefined): void {
    for (const [key, tool] of this.#tools) if (!frameId || tool.frameId === frameId) this.#tools.delete(key);
    if (!frameId) this.#loading.clear();
    this.#changed();
  }

  async #replay(): Promise<void> {
    await this.#session.send("WebMCP.disable");
    await this.#session.send("WebMCP.enable");
  }

  #changed(): void {
    this.#stirredAt = Date.now();
    this.emit("change");
  }
}

/** Chromium 156 leaves JSON unparsed when its text is Latin-1 but not ASCII. Seen with `{"word":"perché"}`. */
function withParsedOutput(response: ToolResponse): ToolResponse {
  if (typeof response.output !== "string" || !/^[[{]/.test(response.output)) return response;
  try {
    return { ...response, output: JSON.parse(response.output) };
  } catch {
    return response;
  }
}
