import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { extname } from "node:path";
import serveStatic from "serve-static";
import { decodePath } from "../../core/paths.ts";
import { DEFAULT_CONFIG_FILE } from "../live/config-file.ts";
import { guardOf, refuseGuardedSite } from "./htaccess.ts";
import { listen } from "./listen.ts";

export const ERROR_PAGE = "404.html";

const GUARDED = "Forbidden: an .htaccess file keeps strangers out of here, and this server cannot check who you are.\n";

/** The files that may answer for a path. */
const filesAt = (path: string) =>
  /(^|[/\\])$/.test(path) ? [`${path}index.html`, `${path}index.htm`] : extname(path) ? [path] : [path, `${path}.html`];

export interface FolderOptions {
  /** The path under which the folder is served. */
  base: string;
  /** Unknown pages get the root index.html, as single-page apps need. */
  appFallback: boolean;
}

export interface FolderServer {
  origin: string;
  close(): void;
}

/** Dot files hold secrets and history; `.well-known` is meant for the public. */
export function isHiddenName(name: string): boolean {
  return (name.startsWith(".") && name !== ".well-known") || name.toLowerCase() === DEFAULT_CONFIG_FILE;
}

/** Serves a folder on a private loopback port, so that the proxy and the crawler treat it as any other origin. */
export async function serveFolder(folder: string, options: () => FolderOptions): Promise<FolderServer> {
  refuseGuardedSite(folder);
  const serveFile = serveStatic(folder, {
    dotfiles: "allow",
    extensions: ["html"],
    index: ["index.html", "index.htm"],
    setHeaders(res, path) {
      // The library would add charset=utf-8, which overrules the page's own declaration.
      if (/\.html?$/i.test(path)) res.setHeader("content-type", "text/html");
    },
  });

  function handle(req: IncomingMessage & { originalUrl?: string }, res: ServerResponse): void {
    const { base, appFallback } = options();
    const url = req.url ?? "/";
    const path = decodePath(url.replace(/\?.*/s, ""));
    const refuse = (status: number) =>
      res.writeHead(status, { "content-type": "text/plain" }).end(`${STATUS_CODES[status]}\n`);
    const tryFile = (file: string, otherwise: () => void) => {
      req.url = file;
      serveFile(req, res, (error) => (!error ? otherwise() : res.headersSent ? res.destroy() : refuse(error.status)));
    };
    const notFound = () => {
      for (const name of ["range", "if-none-match", "if-modified-since"]) delete req.headers[name];
      res.statusCode = 404;
      tryFile(`/${ERROR_PAGE}`, () => refuse(404));
    };

    if (req.method !== "GET" && req.method !== "HEAD") return void res.writeHead(405, { allow: "GET, HEAD" }).end();
    if (`${url}/` === base) return void res.writeHead(301, { location: base }).end();
    if (!url.startsWith(base) || path.split(/[/\\]/).some(isHiddenName)) return void refuse(404);
    const file = decodePath(url.slice(base.length).replace(/[?#].*/s, ""));
    if (filesAt(file).some((name) => guardOf(folder, name)))
      return void res.writeHead(403, { "content-type": "text/plain" }).end(GUARDED);
    req.originalUrl = url;
    tryFile(
      url.slice(base.length - 1),
      appFallback && !extname(path) ? () => tryFile("/index.html", notFound) : notFound,
    );
  }

  const server = createServer({ maxHeaderSize: 2 ** 17 }, handle);
  return {
    origin: await listen(server, 0, "127.0.0.1"),
    close: () => server.close().closeAllConnections(),
  };
}
