// Injection on Fetch objects, for hosts that have nothing cheaper.
import { messageOf } from "../../core/errors.ts";
import { type PlainHeaders, toFetchHeaders, toPlainHeaders } from "../headers.ts";
import { type Visit, warnUntagged } from "../host.ts";
import { type Body, discard } from "../responses.ts";
import { Injector } from "./injector.ts";
import { headerObstacle, injectedHeaders, isHtmlPage, isTaggedPath, notModifiedHeaders } from "./rules.ts";
import { isUnchanged, type Revalidation, translateConditions } from "./validators.ts";

/** Asks the origin for what the visitor asked, and adds the tag if it is a page. */
export async function forwardAndInject(visit: Visit): Promise<Response> {
  const { request, plan, url } = visit;
  if (!["if-none-match", "if-modified-since", "if-match"].some((name) => request.headers.has(name))) {
    return injectResponse(visit, await visit.next(request));
  }
  const headers = toPlainHeaders(request.headers);
  const revalidation = translateConditions(request.method, headers, isTaggedPath(plan, url) ? plan.tagId : undefined);
  return injectResponse(
    visit,
    await visit.next(new Request(request, { headers: toFetchHeaders(headers) })),
    revalidation,
  );
}

type PageVisit = Pick<Visit, "plan" | "url" | "host" | "origin"> & { request: Pick<Request, "method"> };

/** Whatever goes wrong before the body is touched, the visitor gets the site's own response. */
export function injectResponse(
  visit: PageVisit,
  response: Response,
  revalidation: Revalidation = {},
): Promise<Response> {
  return inject(visit, response, revalidation).catch((error) => {
    if (response.body?.locked) throw error;
    warnUntagged(visit.host, visit.url.pathname, messageOf(error));
    return response;
  });
}

async function inject(visit: PageVisit, response: Response, revalidation: Revalidation): Promise<Response> {
  const { plan, url, host, origin } = visit;
  const { status, statusText } = response;
  const headers = toPlainHeaders(response.headers);
  const notModified = () =>
    new Response(null, { status: 304, headers: toFetchHeaders(notModifiedHeaders(plan, headers, revalidation.etag)) });
  const respond = (body: Body | null, plain: PlainHeaders) =>
    new Response(body, { status, statusText, headers: toFetchHeaders(plain) });
  const untouched = async (original: Response, reason?: string) => {
    if (reason) warnUntagged(host, url.pathname, reason);
    if (!isUnchanged(revalidation, status, headers)) return original;
    await discard(original);
    return notModified();
  };

  if (status === 304 && revalidation.etag) return notModified();
  if (!isHtmlPage(status, headers) || !isTaggedPath(plan, url)) return untouched(response);
  const obstacle = headerObstacle(headers);
  if (obstacle) return untouched(response, obstacle);
  const { "content-encoding": encoding = "identity", ...injected } = injectedHeaders(plan, url, status, headers);
  if (!response.body) return visit.request.method === "HEAD" ? respond(null, injected) : response;

  // The second branch keeps the origin's own bytes until we know that the page gets the tag.
  const [scanned, original] = response.body.tee();
  const reader = host.decode(scanned, `${encoding}`)?.getReader();
  const injector = new Injector({ tag: plan.tag, origin, prefix: plan.prefix }, headers);
  const head = reader && (await readHead(reader, injector).catch(() => undefined));
  const { outcome } = injector;
  if (!reader || !head || !outcome || "skipped" in outcome) {
    void (reader ?? scanned).cancel().catch(() => {});
    const reason = outcome && "skipped" in outcome ? outcome.skipped : `its ${encoding} encoding cannot be read`;
    return untouched(respond(original, headers), reason);
  }
  void original.cancel().catch(() => {});
  if (encoding === "identity" && headers["content-length"])
    injected["content-length"] = `${Number(headers["content-length"]) + outcome.added}`;
  return respond(continueFrom(head, reader), injected);
}

/** The most of a head that is held back while its end is looked for. */
const MAX_HEAD_BYTES = 8 * 2 ** 20;

async function readHead(reader: ReadableStreamDefaultReader<Uint8Array>, injector: Injector): Promise<Uint8Array[]> {
  const head: Uint8Array[] = [];
  for (let size = 0; !injector.outcome; ) {
    if (size > MAX_HEAD_BYTES) injector.outcome = { skipped: `its head is larger than ${MAX_HEAD_BYTES} bytes` };
    else {
      const { done, value } = await reader.read();
      size += value?.length ?? 0;
      head.push(...(done ? injector.end() : injector.push(value)));
    }
  }
  return head;
}

function continueFrom(head: Uint8Array[], reader: ReadableStreamDefaultReader<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller) {
      for (const part of head) if (part.length > 0) controller.enqueue(part);
    },
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
