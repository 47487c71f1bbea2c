import { isHtmlType } from "../headers.ts";
import type { Visit } from "../host.ts";
import { discard } from "../responses.ts";

/** Whether the origin really has this file. Many answer an unknown path with a page, or a redirect to one. */
export function isOriginsOwnFile(response: Response, url: URL): boolean {
  if (response.status === 304) return true;
  if (response.ok) return !isHtmlType(response.headers.get("content-type"));
  const extension = url.pathname.slice(url.pathname.lastIndexOf("."));
  return response.status < 400 && !!response.headers.get("location")?.split("?")[0]?.endsWith(extension);
}

/** Serves the origin's own file where it has one, else ours. */
export async function unlessOriginHas(visit: Visit, ours: () => Response | Promise<Response>): Promise<Response> {
  // An origin would answer 304 for its catch-all page too, so it gets no conditions.
  const request = new Request(visit.request);
  request.headers.delete("if-none-match");
  request.headers.delete("if-modified-since");
  const response = await visit.next(request);
  if (isOriginsOwnFile(response, visit.url)) return response;
  await discard(response);
  return ours();
}
