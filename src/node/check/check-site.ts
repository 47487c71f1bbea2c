// `toolfront check`: gathers what a page shows, and has the rules judge it.

import type { Browser } from "playwright-core";
import { looksLikeAction } from "../../core/action-urls.ts";
import { messageOf } from "../../core/errors.ts";
import { launchChromium } from "../browser/chromium.ts";
import { describeNetworkError, JobError } from "../errors.ts";
import { within } from "../within.ts";
import { callTools } from "./call-tools.ts";
import type { FindingId } from "./catalog.ts";
import { redact } from "./credentials.ts";
import { Findings } from "./findings.ts";
import { findBridge, serverHealth } from "./gather/bridge.ts";
import { Clients, elementsOf, fetchPage } from "./gather/page.ts";
import { readTools } from "./gather/read.ts";
import { type RunningPage, runPage } from "./gather/run.ts";
import { gatherScripts, usesWebMcp } from "./gather/scripts.ts";
import { CHECK_VERSION, type CheckedTool, type CheckReport } from "./report.ts";
import { checkBeside } from "./rules/beside.ts";
import { checkBlockers } from "./rules/blockers.ts";
import { checkBypass } from "./rules/bypass.ts";
import { checkCatalogs, checkSignposts } from "./rules/catalogs.ts";
import { checkJsonLd, checkLlmsTxt, checkMarkdown, checkSitemap } from "./rules/discovery.ts";
import type { Evidence } from "./rules/evidence.ts";
import { checkForms } from "./rules/forms.ts";
import { checkMcp } from "./rules/mcp.ts";
import { checkPrice } from "./rules/prices.ts";
import { shownSchema } from "./rules/schema.ts";
import { checkServiceWorker } from "./rules/service-worker.ts";
import { checkTokens } from "./rules/tokens.ts";
import { checkTools } from "./rules/tools.ts";
import type { SeenTool } from "./seen.ts";

const PROBE_SECONDS = 30;
const MAX_TEXT_CHARS = 2000;
const POLYFILL = /POLYFILL_FILE="|webmcp-polyfill|WebMCPPolyfill|@mcp-b\//;

export interface CheckOptions {
  /** Call the read-only tools. */
  call?: boolean;
  callSeconds?: number;
  settleMs?: number;
  /** One to use and leave open, or `false` for none. By default Chromium is started. */
  browser?: Browser | false;
  /** Leave the address's origin for no redirect. */
  staysOnOrigin?: boolean;
  /** Origins known to lead to the site without passing the proxy. */
  upstreams?: string[];
}

type Probe = [rule: (evidence: Evidence, found: Findings) => Promise<void>, ifItFails: FindingId, subject: string];
const PROBES: Probe[] = [
  [checkLlmsTxt, "llms-txt-missing", "/llms.txt"],
  [checkMarkdown, "markdown-missing", "Accept: text/markdown"],
  [checkSitemap, "sitemap-invalid", "sitemap"],
  [checkMcp, "mcp-missing", "MCP endpoint"],
  [checkCatalogs, "links-unchecked", "catalogues"],
  [checkSignposts, "links-unchecked", "Link header and robots.txt"],
  [checkServiceWorker, "links-unchecked", "service worker"],
  [checkBeside, "links-unchecked", "routes to Toolfront"],
  [checkBypass, "links-unchecked", "links"],
];

export async function checkSite(start: URL, options: CheckOptions = {}): Promise<CheckReport> {
  const found = new Findings();
  const clients = new Clients();
  const whyNot = (target: URL, staysOnOrigin = options.staysOnOrigin) => {
    if (!/^https?:$/.test(target.protocol)) return "which is not a web address";
    if (staysOnOrigin && target.origin !== start.origin) return "so its visitors leave this server";
    return looksLikeAction(target) ? "which looks as if it would change something" : undefined;
  };
  try {
    let page = await fetchPage(clients, start, whyNot);
    const first = withoutFragment(page.url);
    const mayOpen = (url: URL, isMainFrame: boolean) =>
      url.href === first || !whyNot(url, isMainFrame && !!options.staysOnOrigin);
    const run = await runInBrowser(page.url, mayOpen, options, found);
    const running = typeof run === "string" ? undefined : run;
    if (running && withoutFragment(running.url) !== first) {
      // A server may redirect browsers only.
      const refusal = whyNot(running.url);
      if (refusal) throw new JobError(`${first} leads browsers to ${running.url.href}, ${refusal}.`);
      page = await fetchPage(clients, running.url, whyNot);
    }

    const root = running?.documents[0]?.root ?? page.root;
    const bridge = findBridge(page.root, page.base) ?? findBridge(root, page.base);
    const [scripts, health] = await Promise.all([
      gatherScripts(clients, page),
      serverHealth(clients, page.url, bridge),
    ]);
    const seen = running ?? readTools(page, scripts, bridge);
    const declares = elementsOf(root, "form").some(({ attribs }) => "toolname" in attribs);
    const evidence: Evidence = {
      ...{ start, page, root, scripts, seen, bridge, health, clients },
      partial: !running,
      usesWebMcp: !!bridge || declares || seen.tools.length + seen.refusals.length > 0 || scripts.some(usesWebMcp),
      hasPolyfill:
        scripts.some(({ text }) => POLYFILL.test(text)) ||
        elementsOf(root, "script").some(({ attribs }) => POLYFILL.test(attribs.src ?? "")),
      upstreams: options.upstreams ?? [],
    };
    for (const rule of [checkTools, checkForms, checkBlockers, checkTokens, checkJsonLd, checkPrice])
      rule(evidence, found);
    await Promise.all(
      PROBES.map(([rule, id, subject]) =>
        within(PROBE_SECONDS, rule(evidence, found)).catch((error) =>
          found.add(id, subject, `It could not be read: ${describeNetworkError(error)}`),
        ),
      ),
    );
    return {
      version: CHECK_VERSION,
      url: page.url.href,
      checkedAt: new Date().toISOString(),
      partial: !running,
      partialReason: typeof run === "string" ? run : undefined,
      tools: seen.tools.map(shownTool),
      ...found.result(),
    };
  } finally {
    await clients.close();
  }
}

const withoutFragment = (url: URL) => url.href.replace(/#.*/s, "");

/** What the running page showed, or why it was not run. */
async function runInBrowser(
  url: URL,
  mayOpen: (url: URL, isMainFrame: boolean) => boolean,
  { browser: given, call, callSeconds, settleMs }: CheckOptions,
  found: Findings,
): Promise<RunningPage | string> {
  if (given === false) return "Leave out --no-browser for the whole check.";
  const browser = given ?? (await launchChromium().catch(messageOf));
  if (typeof browser === "string") return browser;
  // A service worker's requests would pass the guard on navigation.
  const context = await browser.newContext({ serviceWorkers: "block", acceptDownloads: false });
  try {
    const running = await runPage(context, url, { settleMs, mayOpen });
    if (call) await callTools(running, found, callSeconds);
    return running;
  } catch (error) {
    found.add("page-failed", url.href, `Chromium could not run it: ${messageOf(error).split("\n")[0]}`);
    return "Chromium could not run the page.";
  } finally {
    await (given ? context : browser).close();
  }
}

function shownTool({ name, description, inputSchema, annotations, source, call }: SeenTool): CheckedTool {
  const shown = (text: string) => redact(text).slice(0, MAX_TEXT_CHARS);
  return {
    name: shown(name),
    description: shown(description),
    inputSchema: shownSchema(inputSchema),
    annotations,
    source: { ...source, where: shown(source.where) },
    call: call && JSON.parse(JSON.stringify(call), (_, value) => (typeof value === "string" ? shown(value) : value)),
  };
}
