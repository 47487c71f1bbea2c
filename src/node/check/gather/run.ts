// Opens the page in Chromium, and reads its tools from DevTools and from our script in the page.
import { readFile } from "node:fs/promises";
import type { BrowserContext, CDPSession, Frame, Page } from "playwright-core";
import { parseHtmlText } from "../../../text/html.ts";
import { loadPage } from "../../browser/open-page.ts";
import { type PageTool, PageTools } from "../../browser/page-tools.ts";
import { within } from "../../within.ts";
import { type HostedResult, type HostedTool, INSPECTOR, type Inspection } from "../in-page/types.ts";
import { hintsOf, inOrder, type Seen, type SeenTool } from "../seen.ts";
import { type Bridge, findBridge } from "./bridge.ts";
import { formSelector, formsOf } from "./forms.ts";
import { framesOf, sourceOf } from "./source.ts";

const INSPECT_SECONDS = 15;
const MAX_FRAMES = 20;
/** From the package's root, so that it is the same for the source and the build. */
const INSPECTOR_FILE = new URL("../../../../dist/node/check/in-page.js", import.meta.url);

export interface RunningPage extends Seen {
  /** The last document that the tab loaded. A script may have moved on from the first. */
  url: URL;
  call(tool: SeenTool, input: Record<string, unknown>): Promise<HostedResult>;
}

export interface RunOptions {
  settleMs?: number;
  mayOpen(url: URL, isMainFrame: boolean): boolean;
}

/** Whatever the page or a tool attempts, no form is posted and no action URL is opened. */
async function guardNavigation(context: BrowserContext, page: Page, mayOpen: RunOptions["mayOpen"]): Promise<void> {
  context.on("page", (popup) => void popup.close().catch(() => {}));
  await context.route("**/*", (route) => {
    const request = route.request();
    const isAllowed = () => {
      try {
        const frame = request.frame();
        const isGet = request.method() === "GET";
        return isGet && frame.page() === page && mayOpen(new URL(request.url()), frame === page.mainFrame());
      } catch {
        // A new window's first request has no frame yet.
        return false;
      }
    };
    // A 204 leaves the page where it is.
    const answered = !request.isNavigationRequest() || isAllowed() ? route.continue() : route.fulfill({ status: 204 });
    answered.catch(() => {});
  });
}

export async function runPage(context: BrowserContext, start: URL, options: RunOptions): Promise<RunningPage> {
  const page = await context.newPage();
  let isLoaded = false;
  await guardNavigation(context, page, (to, isMainFrame) => !isLoaded && options.mayOpen(to, isMainFrame));
  await page.addInitScript(await readFile(INSPECTOR_FILE, "utf8"));
  let url = start;
  page.on("response", (response) => {
    const isDocument = response.request().isNavigationRequest() && response.frame() === page.mainFrame();
    if (isDocument && response.status() !== 204) url = new URL(response.url());
  });
  const native = await PageTools.attach(page, { optional: true });
  await loadPage(native, start, options.settleMs);
  isLoaded = true;
  const seen = await within(INSPECT_SECONDS, inspect(native));
  return { ...seen, url };
}

async function inspect(native: PageTools): Promise<Omit<RunningPage, "url">> {
  const { page, mainFrameId = "" } = native;
  const url = new URL(page.url());
  const ask = (frame: Frame) => frame.evaluate<Inspection>(`${INSPECTOR}.inspect()`);
  const main = await ask(page.mainFrame());
  const frames = page.frames().filter((frame) => frame.parentFrame() && frame.url().startsWith(`${url.origin}/`));
  const inspected = [{ ...main, url }];
  for (const frame of frames.slice(0, MAX_FRAMES)) {
    // It may go meanwhile.
    await ask(frame).then(
      (found) => inspected.push({ ...found, url: new URL(frame.url()) }),
      () => {},
    );
  }
  const documents = inspected.flatMap(({ markup, url }) => markup.map((html) => ({ root: parseHtmlText(html), url })));
  const bridge = documents[0] && findBridge(documents[0].root, url.href);
  const forms = formsOf(documents);
  const formOf = (name: string) => forms.find((form) => form.name === name && form.description !== undefined);

  const natives = new Map(native.list().map((tool) => [nativeTool(tool, bridge, formOf(tool.name)?.selector), tool]));
  const hosted = main.hosted
    .filter(({ name }) => !native.list().some((tool) => tool.name === name))
    .map((tool) => hostedTool(tool, main, bridge, formOf(tool.name)?.selector));
  const refusals = inspected
    .flatMap(({ attempts }) => attempts)
    .flatMap(({ name, description, stack, error }) => {
      const { kind, where } = sourceOf(framesOf(stack), bridge);
      // Toolfront is refused the names that the site has taken, as it should be.
      return error && kind !== "toolfront" ? { name, description, where, error } : [];
    });
  return {
    tools: inOrder([...natives.keys(), ...hosted]),
    refusals,
    documents,
    blockedScripts: main.blockedScripts,
    tokenStatus: await tokenStatus(await page.context().newCDPSession(page), mainFrameId),
    async call(seen, input) {
      const tool = natives.get(seen);
      if (!tool) return page.evaluate(`${INSPECTOR}.call(${JSON.stringify(seen.name)}, ${JSON.stringify(input)})`);
      const { status, output, errorText, exception } = await native.call(tool, input);
      if (status !== "Completed") return { thrown: errorText || exception?.description?.split("\n")[0] || status };
      return { text: typeof output === "string" ? output : JSON.stringify(output ?? null) };
    },
  };
}

function nativeTool(tool: PageTool, bridge: Bridge | undefined, form = formSelector(tool.name)): SeenTool {
  const { name, description, inputSchema, annotations = {}, stackTrace, backendNodeId } = tool;
  const frames = (stackTrace?.callFrames ?? []).map(({ url, lineNumber }) => ({ url, line: lineNumber + 1 }));
  return {
    name,
    description,
    inputSchema,
    annotations: hintsOf(Object.fromEntries(Object.entries(annotations).map(([key, on]) => [`${key}Hint`, on]))),
    source: backendNodeId === undefined ? sourceOf(frames, bridge) : { kind: "form", where: form },
  };
}

function hostedTool(tool: HostedTool, { attempts }: Inspection, bridge: Bridge | undefined, form?: string): SeenTool {
  const { name, description, schema } = tool;
  const attempt = attempts.findLast((other) => other.name === name && !other.error);
  return {
    name,
    description,
    inputSchema: schema && jsonOrText(schema),
    // As the site gave them, since polyfills drop the newer ones.
    annotations: hintsOf((attempt ?? tool).annotations),
    source: !attempt && form ? { kind: "form", where: form } : sourceOf(framesOf(attempt?.stack ?? ""), bridge),
  };
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

async function tokenStatus(session: CDPSession, frameId: string): Promise<Map<string, string>> {
  const { originTrials } = await session.send("Page.getOriginTrials", { frameId }).catch(() => ({ originTrials: [] }));
  const tokens = originTrials.flatMap(({ tokensWithStatus }) => tokensWithStatus);
  return new Map(tokens.map(({ rawTokenText, status }) => [rawTokenText, status]));
}
