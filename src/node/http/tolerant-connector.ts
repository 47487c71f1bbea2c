// undici has no lenient mode, so each response's head is made regular before its parser sees it.
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { buildConnector, type DiagnosticsChannel } from "undici";
import { endOfHead, isInterim, isRefusedInterim, regularHead } from "./response-head.ts";

export const MAX_HEAD_BYTES = 2 ** 17;

const NOTHING: Buffer = Buffer.alloc(0);

/** Stands between one connection and undici. Only heads are looked at: a body passes as it comes. */
export class HeadFilter {
  /** The start of a head that has not ended yet. Undefined while a body passes. */
  #held: Buffer | undefined;

  expectHead(): void {
    this.#held = NOTHING;
  }

  /** Returns the bytes that can go on now. */
  push(chunk: Buffer): Buffer {
    if (!this.#held) return chunk;
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    let interim = "";
    const after = (heads: string, rest: Buffer) => (heads ? Buffer.concat([Buffer.from(heads, "latin1"), rest]) : rest);
    for (let end = endOfHead(bytes); end >= 0; end = endOfHead(bytes)) {
      const head = bytes.toString("latin1", 0, end);
      if (!isInterim(head)) {
        this.#held = undefined;
        const regular = regularHead(head);
        return regular === head ? after(interim, bytes) : after(interim + regular, bytes.subarray(end));
      }
      if (!isRefusedInterim(head)) interim += head;
      bytes = bytes.subarray(end);
    }
    // What is too long, or no HTTP at all, is the parser's to refuse.
    const mayBeHead = bytes.length <= MAX_HEAD_BYTES && /^\s*(H|$)/.test(bytes.toString("latin1", 0, "HTTP".length));
    this.#held = mayBeHead ? bytes : undefined;
    return after(interim, mayBeHead ? NOTHING : bytes);
  }
}

const filters = new WeakMap<Socket, HeadFilter>();

// A pool sends one request at a time on a connection, so the next bytes after this are a head.
subscribe("undici:client:sendHeaders", (message) => {
  filters.get((message as DiagnosticsChannel.ClientSendHeadersMessage).socket)?.expectHead();
});

/** The `connect` option for a pool that reads what browsers read. */
export function tolerantConnector(): buildConnector.connector {
  const connect = buildConnector({});
  return (options, callback) =>
    connect(options, (error, socket) => {
      if (error) return callback(error, null);
      const filter = new HeadFilter();
      filters.set(socket, filter);
      // All that a socket receives enters through its push(). A stream in between would cost every request a copy.
      const push = socket.push.bind(socket);
      socket.push = (chunk: Buffer | null) => {
        const bytes = chunk && filter.push(chunk);
        return bytes?.length === 0 || push(bytes);
      };
      callback(null, socket);
    });
}
