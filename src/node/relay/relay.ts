import { homedir } from "node:os";
import { join } from "node:path";
import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { BrowserContext } from "playwright-core";
import { plural } from "../../core/plural.ts";
import { createToolServer } from "../../edge/mcp/server.ts";
import { launchWithProfile } from "../browser/chromium.ts";
import { openInTab, whyNoTools } from "../browser/open-page.ts";
import { JobError } from "../errors.ts";
import { printable } from "../log.ts";
import { Elicitations } from "./elicitation.ts";
import { RelayedTab, type TabOptions } from "./tab.ts";

/** A client may start a copy only to ask for its protocol version, and that one should open no browser. */
const OPEN_UNASKED_MS = 2000;

export interface RelayOptions extends TabOptions {
  profile?: string;
  version: string;
}

/** Serves a page's tools on stdio, until stdin ends, a signal comes or the page is closed. */
export async function relay(url: URL, options: RelayOptions): Promise<void> {
  const elicitations = new Elicitations();
  let server: Server | undefined;
  let browser: Promise<BrowserContext> | undefined;
  let opening: Promise<RelayedTab> | undefined;
  let end: (error?: unknown) => void = () => {};
  const ended = new Promise<unknown>((resolve) => (end = resolve));

  async function open(): Promise<RelayedTab> {
    browser = launch(url, options);
    const context = await browser;
    const page = context.pages()[0] ?? (await context.newPage());
    page.once("close", () => end(options.headed ? undefined : new JobError("The browser has closed.")));
    page.once("crash", () => end(new JobError("The page has crashed.")));
    // With no listener, Playwright would dismiss the dialogs that are meant for the person.
    if (options.headed) context.on("dialog", () => {});
    const tools = await openInTab(page, url, options.settle);
    const count = tools.list().length;
    // Stdout belongs to the protocol.
    console.error(
      count > 0 ? printable(`Relaying ${plural(count, "tool")} of ${page.url()}`) : await whyNoTools(tools),
    );
    return new RelayedTab(tools, options, () => server?.sendToolListChanged().catch(() => {}));
  }

  function tab(): Promise<RelayedTab> {
    if (!opening) {
      opening = open();
      // A moment later, so that a waiting request still gets the reason.
      opening.catch((error) => setTimeout(end, 100, error));
    }
    return opening;
  }

  const stdio = serveStdio(() => {
    server = createToolServer({
      info: { name: "toolfront-relay", title: url.host, version: options.version },
      instructions: instructions(url, options),
      listChanged: true,
      list: async () => (await tab()).list(),
      async call(name, input, extras) {
        const relayed = await tab();
        if (options.headed || !extras.canAsk) return relayed.call(name, input, extras.signal);
        // A client may drop a question without a word, and its prompt would hold up every later write.
        if (extras.state === undefined && !relayed.isRead(name)) elicitations.withdrawUnanswered();
        return elicitations.call(JSON.stringify([name, input]), extras, (ask, signal) =>
          relayed.call(name, input, signal, ask),
        );
      },
    });
    return server;
  });
  const unasked = setTimeout(tab, OPEN_UNASKED_MS);
  process.stdin.once("end", end).once("close", () => end());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => end());

  const error = await ended;
  clearTimeout(unasked);
  await stdio.close();
  await browser?.then((context) => context.close()).catch(() => {});
  if (error) throw error;
}

function launch(url: URL, { headed, profile }: RelayOptions): Promise<BrowserContext> {
  const kept = headed ? join(homedir(), ".toolfront", "profiles", url.host.replace(/[^\w.-]/g, "_")) : undefined;
  const ownSignals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  return launchWithProfile(profile ?? kept, { headless: !headed, ...ownSignals });
}

function instructions(url: URL, { headed }: RelayOptions): string {
  const who = headed
    ? "The user sees the tab, and can sign in, confirm calls and submit forms there."
    : "Nobody sees the tab. A call that needs confirming is put to the user by elicitation, if this client supports that.";
  return `The tools of a browser tab opened at ${url.href}. They change as the tab navigates. ${who}`;
}
