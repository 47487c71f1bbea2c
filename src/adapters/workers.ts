import { parseConfigWithoutPlugins } from "../config/parse.ts";
import { foldPath } from "../core/paths.ts";
import { createEdgeHandler } from "../edge/handler.ts";
import { withoutFollowing } from "../edge/requests.ts";
import { notFound } from "../edge/responses.ts";
import {
  type AssetsBinding,
  createAssetsHost,
  SNAPSHOT_FOLDER,
  withReadableEncodings,
} from "../edge/worker/assets-host.ts";
import { fetchFromOrigin } from "../edge/worker/remote-origin.ts";

export interface WorkerEnv {
  /** Holds the output of `toolfront index`, in the folder `_toolfront`. */
  ASSETS?: AssetsBinding;
  /** Where the site is: `assets`, or an origin such as `https://origin.example.com`. Default: behind the Worker's route. */
  ORIGIN?: string;
}

interface WorkerContext {
  passThroughOnException(): void;
}

export interface WorkerOptions<Env, Context> {
  /** The content of `toolfront.config.json`. A mistake in it stops the deploy. */
  config?: object;
  /** Answers for the site, where that is this Worker's own code. */
  next?(request: Request, env: Env, context: Context): Response | Promise<Response>;
}

/**
 * A Cloudflare Worker that gives a site its tools.
 *
 * @example
 * export default toolfront({ config });
 */
export function toolfront<Env extends WorkerEnv = WorkerEnv, Context extends WorkerContext = WorkerContext>({
  config,
  next = askOrigin,
}: WorkerOptions<Env, Context> = {}): { fetch(request: Request, env: Env, context: Context): Promise<Response> } {
  let bindings: WorkerEnv = {};
  const parsed = parseConfigWithoutPlugins(config, "A Worker", (message) => console.warn(`Toolfront: ${message}`));
  const edge = createEdgeHandler(createAssetsHost(parsed, () => bindings));
  return {
    fetch(request, env, context) {
      bindings = env;
      if (next === askOrigin && !env.ORIGIN) context.passThroughOnException();
      // The raw snapshot holds the data of packs that are switched off.
      const askSite = (asked: Request) =>
        isInSnapshot(asked) ? notFound() : next(withReadableEncodings(withoutFollowing(asked)), env, context);
      return edge(request, askSite, request.headers.get("cf-connecting-ip") ?? undefined);
    },
  };
}

function isInSnapshot({ url }: Request): boolean {
  return foldPath(new URL(url).pathname).split("/").includes(SNAPSHOT_FOLDER);
}

function askOrigin(request: Request, { ASSETS, ORIGIN }: WorkerEnv): Promise<Response> {
  if (!ORIGIN) return fetch(request);
  if (ORIGIN === "assets" && ASSETS) return ASSETS.fetch(request);
  if (/^https?:\/\/[^/]+\/?$/i.test(ORIGIN)) return fetchFromOrigin(request, new URL(ORIGIN).origin);
  throw new Error('ORIGIN must be "assets", with a binding named ASSETS, or an origin like https://origin.example.com');
}
