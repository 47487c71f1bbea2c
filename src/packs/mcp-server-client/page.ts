import { isFailure, isToolError, messageOf } from "../../core/errors.ts";
import type { DiscoveredTool, DiscoveryContext } from "../../core/page-pack.ts";
import { asOwn } from "../../dom/gate/cause.ts";
import { onOtherTab } from "../../dom/other-tabs.ts";
import { cookieNamed, valueIn } from "../../dom/page-values.ts";
import { showPageIsStale } from "../../dom/stale-notice.ts";
import { Client, DEFAULT_TIMEOUT_SECONDS } from "../../site/mcp/client.ts";
import type { ClientSettings } from "./settings.ts";
import { listTools } from "./tools.ts";

/** A server that is down, or is none, is left alone for this long. */
const RETRY_MS = 30_000;
/** `mode` holds for redirects too. A page's no-referrer policy would turn Origin into "null". */
const AS_VISITOR: RequestInit = {
  mode: "same-origin",
  credentials: "same-origin",
  referrerPolicy: "strict-origin",
  cache: "no-store",
};

let currentTools: (() => Promise<DiscoveredTool[]>) | undefined;

export function discover(page: DiscoveryContext<ClientSettings>): Promise<DiscoveredTool[]> {
  currentTools ??= watchServer(page);
  return currentTools();
}

/** Returns a function that gives the server's tools, and asks the server only when they may have changed. */
function watchServer({ tag, settings, refresh }: DiscoveryContext<ClientSettings>): () => Promise<DiscoveredTool[]> {
  const address = tag.mcpUrl ?? settings.url ?? "";
  const url = URL.canParse(address, location.href) && new URL(address, location.href);
  if (!url || url.origin !== location.origin) {
    console.warn(`Toolfront ignores data-mcp-url="${address}": the server must be on this origin.`);
    return async () => [];
  }

  const sendsTo = url.pathname;
  let list: Promise<DiscoveredTool[]> | undefined;
  let known: DiscoveredTool[] = [];
  let listedOn = "";
  let retryAt = 0;
  let isListing = false;
  const onStale = () => {
    // A server that announces a change with every list must not keep us asking.
    if (isListing) return;
    list = undefined;
    refresh();
  };
  const client = new Client({
    fetch: (request, how) =>
      asOwn(() =>
        fetch(url, { ...request, ...how, ...AS_VISITOR, headers: { ...csrfHeader(settings), ...request.headers } }),
      ),
    handshakeFirst: settings.handshake,
    timeoutSeconds: settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    onStale,
  });
  addEventListener("pagehide", () => client.close());
  // The visitor may have signed in or out elsewhere.
  function followOtherTabs(): void {
    const shown = new AbortController();
    onOtherTab(onStale, shown.signal);
    addEventListener("pagehide", () => shown.abort(), { once: true });
  }
  followOtherTabs();
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
  document.addEventListener("visibilitychange", () => document.hidden || onStale());

  async function read(): Promise<DiscoveredTool[]> {
    isListing = true;
    try {
      known = (await listTools(client, settings, onStale)).map((tool) => ({ ...tellingOfChange(tool), sendsTo }));
    } catch (error) {
      console.debug(`Toolfront could not list the tools of ${address}: ${messageOf(error)}`);
      if (isToolError(error) && ["sign_in_required", "not_allowed"].includes(error.code)) known = [];
      else retryAt = Date.now() + RETRY_MS;
    }
    isListing = false;
    return known;
  }

  return () => {
    // A single-page app navigates once the visitor has signed in or out, which changes their tools.
    const route = location.pathname + (/^#!?\//.test(location.hash) ? location.hash : "");
    if (!list || (route !== listedOn && Date.now() > retryAt)) list = list ? list.then(read) : read();
    listedOn = route;
    return list;
  };
}

/** The open page knows nothing of what the server has changed, and may show an old cart or total. */
function tellingOfChange(tool: DiscoveredTool): DiscoveredTool {
  if (tool.effect !== "write") return tool;
  return {
    ...tool,
    async run(input, context) {
      const result = await tool.run(input, context);
      if (!isFailure(result)) showPageIsStale();
      return result;
    },
  };
}

function csrfHeader({ csrf }: ClientSettings): Record<string, string> {
  if (!csrf) return {};
  const token = csrf.selector ? valueIn(csrf.selector) : csrf.cookie ? cookieNamed(csrf.cookie) : "1";
  return token ? { [csrf.header]: token } : {};
}
