// Injection on Fetch objects, for hosts that have nothing cheaper.
import { messageOf } from "../../core/errors.ts";
import { headerText, type PlainHeaders, toFetchHeaders, toPlainHeaders } from "../headers.ts";
import type { Visit } from "../host.ts";
import { type Body, discard } from "../responses.ts";
import type { Injector } from "./injector.ts";
import { MAX_HELD_BYTES, PATIENCE_MS, Tagging } from "./tagging.ts";
import { isConditional } from "./validators.ts";

type Reader = ReadableStreamDefaultReader<Uint8Array>;
type Read = ReturnType<Reader["read"]>;

/** Asks the origin for what the visitor asked, and adds the tag if it is a page. */
export async function forwardAndInject(visit: Visit): Promise<Response> {
  const { request } = visit;
  const headers = toPlainHeaders(request.headers);
  const wasConditional = isConditional(headers);
  const tagging = new Tagging(visit, request.method, headers);
  const asked = wasConditional ? new Request(request, { headers: toFetchHeaders(headers) }) : request;
  return injectResponse(tagging, await visit.next(asked));
}

/** For a route that finds that the site's own answer is the right one. */
export function passOn(visit: Visit, response: Response): Promise<Response> {
  return injectResponse(new Tagging(visit, visit.request.method), response);
}

/** Whatever goes wrong before the body is touched, the visitor gets the site's own response. */
export function injectResponse(tagging: Tagging, response: Response): Promise<Response> {
  return inject(tagging, response).catch((error) => {
    if (response.body?.locked) throw error;
    tagging.skip(messageOf(error));
    return response;
  });
}

async function inject(tagging: Tagging, response: Response): Promise<Response> {
  const { status, statusText } = response;
  const headers = toPlainHeaders(response.headers);
  const respond = (body: Body | null, plain: PlainHeaders) =>
    new Response(body, { status, statusText, headers: toFetchHeaders(plain) });
  const tagged = (body: Body | null, added?: number) =>
    respond(body, { ...tagging.taggedHeaders(status, headers, added), "content-encoding": undefined });
  const untouched = async (original: Response) => {
    const notModified = tagging.notModified(status, headers);
    if (!notModified) return original;
    await discard(original);
    return new Response(null, { status: 304, headers: toFetchHeaders(notModified) });
  };

  if (!tagging.wants(status, headers)) return untouched(response);
  if (!response.body) return tagging.method === "HEAD" ? tagged(null) : response;

  // The second branch keeps the origin's own bytes until we know that the page gets the tag.
  const [scanned, original] = response.body.tee();
  const encoding = headerText(headers["content-encoding"]) || "identity";
  const reader = tagging.visit.host.decode(scanned, encoding)?.getReader();
  const injector = tagging.injector(headers);
  const head = reader && (await readHead(reader, injector).catch(() => undefined));
  const { outcome } = injector;
  if (!reader || !head || (outcome && "skipped" in outcome)) {
    void (reader ?? scanned).cancel().catch(() => {});
    if (!reader) tagging.skipEncoding(encoding);
    else if (!head) tagging.skip(`its ${encoding} data is broken`);
    return untouched(respond(original, headers));
  }
  void original.cancel().catch(() => {});
  return tagged(continueFrom(head, reader, injector), encoding === "identity" ? outcome?.added : undefined);
}

interface Head {
  parts: Uint8Array[];
  /** The read that outlasted our patience. */
  pending?: Read;
}

async function readHead(reader: Reader, injector: Injector): Promise<Head> {
  const parts: Uint8Array[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let impatience: Promise<void> | undefined;
  try {
    for (let size = 0; !injector.outcome && size <= MAX_HELD_BYTES; ) {
      const pending = reader.read();
      if (size > 0) {
        impatience ??= new Promise((resolve) => {
          timer = setTimeout(resolve, PATIENCE_MS);
        });
      }
      const read = await (impatience ? Promise.race([pending, impatience]) : pending);
      if (!read) return { parts, pending };
      size += read.value?.length ?? 0;
      parts.push(...(read.done ? injector.end() : injector.push(read.value)));
    }
    return { parts };
  } finally {
    if (timer) clearTimeout(timer);
  }
}

function continueFrom({ parts, pending }: Head, reader: Reader, injector: Injector): ReadableStream<Uint8Array> {
  /** Returns whether there was anything to send. */
  const send = (controller: ReadableStreamDefaultController<Uint8Array>, chunks: Uint8Array[]) => {
    const filled = chunks.filter((chunk) => chunk.length > 0);
    for (const chunk of filled) controller.enqueue(chunk);
    return filled.length > 0;
  };
  return new ReadableStream({
    start: (controller) => void send(controller, parts.splice(0)),
    async pull(controller) {
      // A pull that sends nothing is not followed by another.
      for (let hasSent = false; !hasSent; ) {
        const { done, value } = await (pending ?? reader.read());
        pending = undefined;
        hasSent = send(controller, done ? injector.end() : injector.push(value));
        if (done) return controller.close();
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
