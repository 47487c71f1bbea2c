// Which of the proxy's answers are an agent's reads. People's page views are none.
import type { IncomingMessage } from "node:http";
import { READ_HEADER } from "../../core/manifest.ts";
import { CRAWLER_AGENT, isHtmlType, mediaType } from "../../edge/headers.ts";
import { aiAgentName } from "./agent-names.ts";
import type { Format } from "./types.ts";

/** A 304 has no type, so its address must tell a page from a file. */
const FILE = /\.(?!(x?html?|php|aspx?|jsp)$)\w+$/i;

export type AnswerHeader = (name: string) => string;

export interface SeenRead {
  format: Format;
  isMissing: boolean;
  /** A path with its query. Empty where there is none, or it is not to be kept. */
  address: string;
  markdownTokens: number;
  htmlTokens: number;
}

function formatAsked({ headers }: IncomingMessage, { pathname, search }: URL): Format {
  if (pathname.endsWith("/llms.txt") || pathname.endsWith("/llms-full.txt")) return "llms";
  const isMarkdown = pathname.endsWith(".md") || search.endsWith("toolfront=md");
  return isMarkdown || headers.accept?.includes("text/markdown") ? "markdown" : "html";
}

/** This runs for every request, and is where those of people end. */
export function mayBeRead(req: IncomingMessage, url: URL): boolean {
  const { method, headers } = req;
  const userAgent = headers["user-agent"] ?? "";
  const isAi = !!aiAgentName(userAgent);
  if (method !== "GET" || (!isAi && formatAsked(req, url) === "html") || userAgent === CRAWLER_AGENT) return false;
  // A person opens a text file in a tab.
  if (headers["sec-fetch-dest"] === "document") return isAi;
  // What a page fetches is one of its parts, or a tool's call, which the page reports itself.
  return !headers[READ_HEADER] && headers["sec-fetch-site"] !== "same-origin";
}

export function readOf(req: IncomingMessage, url: URL, status: number, header: AnswerHeader): SeenRead | undefined {
  const asked = formatAsked(req, url);
  if (status === 404 || status === 410) {
    const isAnonymous = !req.headers.cookie && !req.headers.authorization;
    const address = isAnonymous ? url.pathname : "";
    return { format: asked, isMissing: true, address, markdownTokens: 0, htmlTokens: 0 };
  }
  if (status !== 200 && status !== 304) return undefined;
  const format = status === 304 ? asked : formatSent(asked, url, header("content-type"));
  if (!format) return undefined;
  const isNoPage = format === "html" && status === 304 && FILE.test(url.pathname);
  if (isNoPage || (format === "html" && asked !== "html" && !aiAgentName(req.headers["user-agent"] ?? "")))
    return undefined;
  const tokens = (name: string) => (format === "markdown" ? Math.max(0, Math.trunc(Number(header(name))) || 0) : 0);
  const htmlTokens = tokens("x-original-tokens");
  // An origin's own Markdown may state one figure alone, which shows no saving.
  const markdownTokens = htmlTokens && tokens("x-markdown-tokens");
  return { format, isMissing: false, address: url.pathname + url.search, markdownTokens, htmlTokens };
}

function formatSent(asked: Format, { pathname }: URL, type: string): Format | undefined {
  if (isHtmlType(type)) return "html";
  if (asked === "llms") return asked;
  return pathname.endsWith(".md") || mediaType(type) === "text/markdown" ? "markdown" : undefined;
}
