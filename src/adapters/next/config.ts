import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { basePath } from "../../config/derived.ts";
import { ConfigError } from "../../config/parse.ts";
import { DOCUMENTS, discoveryLinks, documentsOf } from "../../edge/discovery/addresses.ts";
import { hasRobotsPolicy, ROBOTS_PATH } from "../../edge/discovery/robots.ts";
import { type Plan, plan } from "../../edge/plan.ts";
import { configOf, type ToolfrontOptions } from "../../node/embed/options.ts";
import { HOST_ADAPTER_ENV, type NextSite, type NextTag, OWN_REQUEST, ROUTE, SNAPSHOT_FOLDER } from "./names.ts";

type Rewrites = Partial<Record<"beforeFiles" | "afterFiles" | "fallback", object[]>>;

/** The part of Next.js's config that we use. */
interface NextSettings {
  basePath?: string;
  output?: string;
  env?: Record<string, string | undefined>;
  transpilePackages?: string[];
  adapterPath?: string;
  compiler?: { runAfterProductionCompile?(build: { projectDir: string }): Promise<void> };
  experimental?: { adapterPath?: string };
  rewrites?(): object[] | Rewrites | Promise<object[] | Rewrites>;
  headers?(): object[] | Promise<object[]>;
}

type Given = object | ((phase: string, context: never) => object | Promise<object>);

/** The app's own files and fixed routes come between the two lists, and so win over the second. */
function rewritesOf(planned: Plan): Required<Omit<Rewrites, "fallback">> {
  const to = (source: string, has?: object) => ({
    source,
    destination: ROUTE + source.replace(/\(.*\)/, ""),
    missing: [{ type: "header", key: OWN_REQUEST }],
    ...(has && { has: [has] }),
  });
  const { base, prefix, servesMarkdown, config } = planned;
  const always = [
    to(`/${prefix.slice(base.length)}:path*`),
    ...(base === "/" && hasRobotsPolicy(config) ? [to(ROBOTS_PATH)] : []),
  ];
  const documents = documentsOf(planned).map((kind) => to(`/${DOCUMENTS[kind]}`));
  if (!servesMarkdown) return { beforeFiles: always, afterFiles: documents };
  // Each of these rewrites is tried on the result of the one before.
  const anyPage = `/:path((?!${ROUTE.slice(1)}(?:/|$)|_next/).*)`;
  return {
    beforeFiles: [
      ...always,
      to(anyPage, { type: "header", key: "accept", value: ".*text/markdown.*" }),
      to(anyPage, { type: "query", key: "toolfront", value: "md" }),
    ],
    afterFiles: [...documents, to("/llms.txt"), to("/llms-full.txt"), to(`/:path((?!${ROUTE.slice(1)}/).*\\.md)`)],
  };
}

const require = createRequire(import.meta.url);
/** From the app, or else from beside us: a monorepo may run `next build apps/web` from its root. */
const locate = (name: string) =>
  require.resolve(name, { paths: [process.cwd(), fileURLToPath(new URL(".", import.meta.url))] });
const nextVersion = (): string => require(locate("next/package.json")).version;

/** An earlier build's index may hold pages that this one has dropped or closed. The hook came with Next.js 15.4. */
function dropEarlierSnapshot({ compiler }: NextSettings): NextSettings | undefined {
  if (/^15\.[0-3]\./.test(nextVersion())) return undefined;
  return {
    compiler: {
      ...compiler,
      async runAfterProductionCompile(build) {
        await rm(resolve(build.projectDir, SNAPSHOT_FOLDER), { recursive: true, force: true });
        await compiler?.runAfterProductionCompile?.(build);
      },
    },
  };
}

/** The option left `experimental` in Next.js 16.2, which still obeys it there. */
function standBeforeAdapter(next: NextSettings): NextSettings | undefined {
  const hostAdapter = next.experimental?.adapterPath ?? next.adapterPath ?? process.env.NEXT_ADAPTER_PATH;
  if (!hostAdapter) return undefined;
  process.env[HOST_ADAPTER_ENV] = locate(hostAdapter);
  const adapterPath = fileURLToPath(new URL("./host-adapter.js", import.meta.url));
  const isExperimental = next.experimental?.adapterPath || /^(15|16\.[01])\./.test(nextVersion());
  return isExperimental ? { experimental: { ...next.experimental, adapterPath } } : { adapterPath };
}

function extend(next: NextSettings, phase: string, options: Pick<ToolfrontOptions, "config">): NextSettings {
  const config = configOf(options);
  const base = `${next.basePath ?? ""}/`;
  if (config.site && basePath(config) !== base)
    throw new ConfigError(`"site" in Toolfront's config must end in the app's basePath, ${base}.`);
  if (config.plugins.length > 0 && next.output !== "export")
    throw new ConfigError("Next.js routes cannot load Toolfront's plugins. Put `toolfront serve` in front of the app.");
  const isDev = phase === "phase-development-server";
  const isStatic = next.output === "export";
  // An export has no route, and `toolfront build` keeps its scripts out of dot folders.
  const planned = plan(isStatic ? { assetFolder: "webmcp", ...config } : config, undefined, { server: true, base });
  const tag: NextTag = {
    src: `${planned.prefix}bridge.js`,
    packs: Object.keys(planned.manifest.packs).join(),
    tokens: config.originTrialTokens,
  };
  const site: NextSite = {
    config,
    base,
    devModule: isDev ? fileURLToPath(new URL("./dev.js", import.meta.url)) : undefined,
  };
  const tagged = {
    ...next,
    env: {
      ...next.env,
      TOOLFRONT_TAG: config.enabled && !(isStatic && isDev) ? JSON.stringify(tag) : "",
      TOOLFRONT_SITE: JSON.stringify(site),
    },
    // Otherwise the Pages Router leaves the package out of its bundles, and so without `env`.
    transpilePackages: [...(next.transpilePackages ?? []), "toolfront"],
  };
  if (isStatic || !config.enabled) return tagged;

  const links = [
    ...(planned.servesMarkdown ? [`<${base}llms.txt>; rel="describedby"`] : []),
    ...discoveryLinks(planned),
  ];
  return {
    ...tagged,
    ...(phase === "phase-production-build" && { ...dropEarlierSnapshot(next), ...standBeforeAdapter(next) }),
    async rewrites() {
      const given = (await next.rewrites?.()) ?? [];
      const {
        beforeFiles = [],
        afterFiles = [],
        fallback = [],
      }: Rewrites = Array.isArray(given) ? { afterFiles: given } : given;
      const ours = rewritesOf(planned);
      return {
        beforeFiles: [...ours.beforeFiles, ...beforeFiles],
        afterFiles: [...ours.afterFiles, ...afterFiles],
        fallback,
      };
    },
    async headers() {
      const home = links.length > 0 ? [{ source: "/", headers: [{ key: "Link", value: links.join(", ") }] }] : [];
      return [...home, ...((await next.headers?.()) ?? [])];
    },
  };
}

/**
 * Wraps a Next.js config, or a function that returns one.
 *
 * @example
 * export default withToolfront(nextConfig);
 */
export function withToolfront(next: Given = {}, options: Pick<ToolfrontOptions, "config"> = {}) {
  return async (phase: string, context: unknown): Promise<object> =>
    extend(typeof next === "function" ? await next(phase, context as never) : next, phase, options);
}

export default withToolfront;
