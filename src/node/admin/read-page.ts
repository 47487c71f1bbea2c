import { resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { decodePath } from "../../core/paths.ts";
import { readLimited } from "../../core/streams.ts";
import { isHtmlType, mediaType } from "../../edge/headers.ts";
import { discard } from "../../edge/responses.ts";
import { findStoredPath } from "../../site/stored-pages.ts";
import { MAX_HTML_BYTES } from "../../text/html.ts";
import { withoutMetadata } from "../../text/markdown-document.ts";
import { describeNetworkError } from "../errors.ts";
import { MAX_REDIRECTS, redirectTarget, SiteClient } from "../indexing/crawl/client.ts";
import { describeSkip } from "../indexing/crawl/report.ts";
import type { ReadPage } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

const MAX_SHOWN_CHARS = 500_000;
const ALL_OPEN = { isExcluded: () => false, isAction: () => false, mayWrite: () => false };

/** A path or address that the owner typed, if tools may open it. */
export function pageAddress(context: AdminContext, path: string): URL {
  const { base, access } = context.site.state().plan;
  const url = resolveOnSite(path, { origin: publicOrigin(context), base, access: ALL_OPEN });
  const refuse = (why: string) =>
    new ToolError("not_allowed", `Agents get nothing at ${decodePath(url.pathname)}: ${why}`);
  if (access.isExcluded(url)) throw refuse('it is an admin area, or under "exclude" in the config.');
  if (access.isAction(url)) throw refuse('opening it seems to change something. If it does not, add it to "safeUrls".');
  return url;
}

export function describeStatus({ pathname }: URL, status: number): string {
  const advice =
    status === 404
      ? " Check the path."
      : [502, 503, 504].includes(status)
        ? " Is the site behind Toolfront running?"
        : "";
  return `${decodePath(pathname)} answers with status ${status}.${advice}`;
}

export const readPage = (context: AdminContext, path: string): Promise<ReadPage> =>
  withPage(context, path, (url, response) => describe(context, url, response));

/** The path of a page or a file that a stranger can open. */
export async function existingPage(context: AdminContext, path: string): Promise<string> {
  const [url, { snapshot }] = [pageAddress(context, path), context.site.state()];
  if (!(snapshot && (await findStoredPath(snapshot, url))))
    await withPage(context, path, (_, response) => discard(response));
  return url.href.slice(url.origin.length);
}

/** Asks this server for a page as an agent does, with no cookies. */
async function withPage<Result>(
  context: AdminContext,
  path: string,
  use: (url: URL, response: Response) => Promise<Result>,
): Promise<Result> {
  const client = new SiteClient({ ...context.crawlAddress(), connect: context.url, origin: publicOrigin(context) });
  const fetchPage = (url: URL) =>
    client.fetch(url.pathname + url.search, { headers: { accept: "text/markdown, */*;q=0.5" } }).catch((error) => {
      throw new ToolError("unavailable", `The site could not be reached (${describeNetworkError(error)}).`);
    });
  try {
    let url = pageAddress(context, path);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await fetchPage(url);
      if (response.ok) return await use(url, response);
      await discard(response);
      const target = redirectTarget(response, url);
      if (!target) throw new ToolError("not_found", describeStatus(url, response.status));
      if (!client.isOnSite(target)) throw new ToolError("not_allowed", `The page redirects to ${target.origin}.`);
      url = pageAddress(context, url.origin + target.pathname + target.search);
    }
    throw new ToolError("unavailable", `The page redirects more than ${MAX_REDIRECTS} times.`);
  } finally {
    await client.close();
  }
}

async function describe({ site }: AdminContext, url: URL, { headers, body }: Response): Promise<ReadPage> {
  const [path, type] = [url.pathname + url.search, mediaType(headers.get("content-type"))];
  if (!/^text\/|json|xml/.test(type))
    throw new ToolError("not_found", `${decodePath(path)} is not a page or a text, but ${type}.`);
  const text = new TextDecoder().decode(await readLimited(body, MAX_HTML_BYTES));
  const [markdown, html] = [Number(headers.get("x-markdown-tokens")), Number(headers.get("x-original-tokens"))];
  const isShell = !!markdown && !withoutMetadata(text).trim();
  const skip = site.scheduler?.status.report?.skipped.find((skipped) => skipped.path === path);
  const isNoindex = /\b(noindex|none)\b/i.test(headers.get("x-robots-tag") ?? "") && site.config.crawl.obeyNoindex;
  const notes = [
    isHtmlType(type) &&
      `Agents get this HTML as it is, since ${site.config.enabled ? "Toolfront does not convert it: see the content pack" : "the master switch is off"}.`,
    isShell &&
      'The page has no text until its scripts run, so agents read it only in a browser. To index it, set "crawl": {"render": true}.',
    !isShell &&
      (skip || isNoindex) &&
      `Agents can read it, but search does not find it: ${skip ? describeSkip(skip) : "it is marked noindex"}.`,
    text.length > MAX_SHOWN_CHARS && "Only its start is shown here.",
  ];
  const tokens = markdown && !isShell ? { markdown, html } : undefined;
  return {
    path,
    text: text.slice(0, MAX_SHOWN_CHARS),
    tokens,
    notes: notes.filter((note) => typeof note === "string"),
  };
}
