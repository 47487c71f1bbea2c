import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { EmbeddedSite } from "../node/embed/embedded-site.ts";
import { createMiddleware } from "../node/embed/middleware.ts";
import { configOf, type ToolfrontOptions } from "../node/embed/options.ts";

export interface ToolfrontMiddleware {
  (req: IncomingMessage, res: ServerResponse, next: (error?: unknown) => void): void;
  /** Stops indexing, and frees the middleware's threads. */
  close(): Promise<void>;
}

type App = RequestListener & { parent?: App };

const outermost = (app: App): App => (app.parent ? outermost(app.parent) : app);

/**
 * Gives an Express app its tools. Add it before the routes and static files.
 *
 * @example
 * app.use(toolfront());
 */
export function toolfront(options: ToolfrontOptions = {}): ToolfrontMiddleware {
  const embedded = new EmbeddedSite(configOf(options), options);
  const middleware = createMiddleware(embedded, (req) => {
    const { app, baseUrl } = req as IncomingMessage & { app: App; baseUrl: string };
    return { app: outermost(app), mountPath: baseUrl };
  });
  return Object.assign(middleware, { close: () => embedded.close() });
}

export default toolfront;
