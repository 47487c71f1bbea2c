import Negotiator from "negotiator";
import type { Visit } from "../host.ts";
import { passOn } from "../inject/response.ts";
import { askSiteFor, isConvertible, markdownResponse } from "./respond.ts";

/** Markdown must be named, and rank no lower than HTML. */
export function prefersMarkdown(accept: string): boolean {
  if (!/text\/markdown/i.test(accept)) return false;
  // Negotiator breaks a tie by the order of the header; an agent that names both wants Markdown.
  const ranges = accept.split(",").map((range) => range.replace(/;\s*(charset|variant)=[^;]*/gi, ""));
  const isMarkdown = (range: string) => /text\/markdown/i.test(range);
  const ordered = [...ranges.filter(isMarkdown), ...ranges.filter((range) => !isMarkdown(range))].join();
  return new Negotiator({ headers: { accept: ordered } }).mediaType(["text/markdown", "text/html"]) === "text/markdown";
}

/** Answers `Accept: text/markdown`. The origin's own Markdown, and all that is not a page, passes as it is. */
export async function negotiatedRoute(visit: Visit, url = visit.url): Promise<Response> {
  const refusal = visit.throttle();
  if (refusal) return refusal;
  const response = await askSiteFor(visit, url, "text/markdown, text/html;q=0.9, */*;q=0.8");
  if (!isConvertible(response)) return passOn(visit, response);
  const markdown = await markdownResponse(visit, url, response, false);
  // A paid page is the site's to answer, as it would without us.
  return markdown.status === 403 ? passOn(visit, await askSiteFor(visit, url, "text/html")) : markdown;
}
