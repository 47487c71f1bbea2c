// What a tool's handler is given in the page.

import { createAccess } from "../core/access.ts";
import { isFailure, ToolError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import type { PageContext } from "../core/page-pack.ts";
import { pathMatcher } from "../core/paths.ts";
import type { Handlers } from "../core/tool.ts";
import { ask } from "./calls.ts";
import { fetchOwn } from "./fetch-own.ts";
import { ownUrl } from "./own-url.ts";
import type { OfferedTool, Session } from "./session.ts";
import { currentSnapshot } from "./snapshot.ts";

/** URI Too Long, and Request Header Fields Too Large. */
const TOO_LONG_STATUSES = [414, 431];
const MAX_PARTS = 10;

export function contextFor(
  session: Session,
  tool: OfferedTool,
  signal: AbortSignal,
  confirm: PageContext["confirm"],
): PageContext {
  const { manifest, tag } = session;
  const pack = manifest.packs[tool.pack] ?? {};
  const maxChars = tool.maxChars ?? manifest.maxChars;
  const context: PageContext = {
    origin: location.origin,
    base: manifest.base,
    access: createAccess(manifest.access),
    settings: pack.settings,
    data: tool.data,
    tool,
    contextOf: async (id) => contextOf(session, id),
    tag,
    maxChars,
    signal,
    snapshot: currentSnapshot,
    confirm,
    // A bare tag was added by the site's own server, whose pages do not pass Toolfront.
    hasEdge: !!manifest.server && "packs" in tag,
    ownersList: session.ownersList,
    offered(id) {
      const other = session.offered.find((candidate) => candidate.id === id && !candidate.run);
      return other && { name: other.name, settings: manifest.packs[other.pack]?.settings };
    },
    indexedPage: (url, isWhole) => readIndexed(url, !!isWhole).catch(() => undefined),
    lastMove: () => session.lastMove,
    callAnywhere(args, id) {
      const called = (id && manifest.tools.find((other) => other.id === id && other.pack === tool.pack)) || tool;
      if (id && called.id !== id) throw new ToolError("unavailable", `The site does not offer ${id}.`);
      return manifest.server ? callServer(called.name, args, signal) : callFromFiles(called.handler ?? called.id, args);
    },
  };

  /** A server gives out no files of its snapshot, only the answers of tools. */
  async function readIndexed(url: URL, isWhole: boolean) {
    if (!manifest.server) return (await import("../site/stored-pages.ts")).findStoredPage(await currentSnapshot(), url);
    const reader = manifest.tools.find(({ id }) => id === "read_markdown_page");
    const parts: { title: string; markdown: string; nextCursor?: string }[] = [];
    for (
      let cursor: string | undefined;
      reader && parts.length < (isWhole ? MAX_PARTS : 1);
      cursor = parts.at(-1)?.nextCursor
    ) {
      if (parts.length > 0 && !cursor) break;
      const input = { path: url.pathname + url.search, ...(cursor && { cursor }) };
      parts.push((await callServer(reader.name, input, signal)) as (typeof parts)[number]);
    }
    return parts[0] && { title: parts[0].title, markdown: parts.map(({ markdown }) => markdown).join("") };
  }

  async function callFromFiles(name: string, args: JsonObject): Promise<unknown> {
    const handler = (await load<{ handlers: Handlers }>(pack.handlers))?.handlers[name];
    if (!handler) throw new ToolError("unavailable", "This tool has no handler here. Reload the page.");
    return handler(args, context);
  }

  return context;
}

/** For a pack's work that goes on after a page load, with no call under way. */
export function contextOf(session: Session, id: string): PageContext | undefined {
  const tool = session.manifest.tools.find(
    (other) => other.id === id && (!other.paths || other.goesOn || pathMatcher(other.paths)(location)),
  );
  const { signal } = new AbortController();
  return tool && contextFor(session, tool, signal, (question) => ask(question, signal, tool.name));
}

export async function load<Module>(file: string | undefined): Promise<Module | undefined> {
  return file ? import(ownUrl(file)) : undefined;
}

async function callServer(name: string, input: JsonObject, signal: AbortSignal): Promise<unknown> {
  const query = new URLSearchParams({ input: JSON.stringify(input), origin: location.origin });
  const response = await fetchOwn(`call/${name}?${query}`, { signal });
  const result: unknown = await response.json().catch(() => undefined);
  if (isFailure(result)) throw new ToolError(result.error.code, result.error.message);
  if (response.ok && result !== undefined) return result;
  if (TOO_LONG_STATUSES.includes(response.status))
    throw new ToolError("invalid_input", "The input is too long. Shorten it.");
  throw new ToolError("unavailable", `The site answered with status ${response.status}. Try again shortly.`);
}
