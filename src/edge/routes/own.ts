// The routes under /.webmcp/.

import { shortHash } from "../../core/hash.ts";
import { RECORDER_ROUTE } from "../../core/recording.ts";
import { META_FILE, parseJson, TEMPLATE_FILE } from "../../core/snapshot.ts";
import type { Asset } from "../assets.ts";
import { noteDamage } from "../checksums.ts";
import type { Visit } from "../host.ts";
import { vectorSetOf } from "../meaning.ts";
import { errorResponse, fileResponse, generated, jsonResponse, notFound } from "../responses.ts";
import { callServerTool, serverTools } from "../server-tools.ts";
import { eventsRoute } from "../usage/events.ts";

export function ownRoute(visit: Visit): Response | Promise<Response> {
  const name = visit.url.pathname.slice(visit.plan.prefix.length);
  // The endpoint is switched off, or the router would have chosen it.
  if (name === "mcp") return notFound();
  if (name === "events") return eventsRoute(visit);
  if (name.replace(/\.js$/, "") === RECORDER_ROUTE)
    return visit.host.answerRecorder?.(visit.request, name) ?? notFound();
  if (!["GET", "HEAD"].includes(visit.request.method)) {
    return errorResponse(405, "not_allowed", "Use GET here.", { allow: "GET, HEAD" });
  }
  if (name === "health") return health(visit);
  if (name.startsWith("call/")) return visit.throttle() ?? call(visit, name.slice("call/".length));
  if (name.startsWith("data/")) return data(visit, name.slice("data/".length));
  return asset(visit, name);
}

async function health({ plan, snapshot, host }: Visit): Promise<Response> {
  const vectors = host.model?.() && (await vectorSetOf({ plan, snapshot }).catch((error) => noteDamage(host, error)));
  const pages = snapshot?.meta.pageCount ?? 0;
  const damaged = host.damagedFiles?.() ?? [];
  // Still a 200: pages are served, and a load balancer must go on sending them here.
  return jsonResponse({
    ok: damaged.length === 0,
    damaged: damaged.length > 0 ? damaged : undefined,
    enabled: plan.config.enabled,
    indexed: !!snapshot && !snapshot.meta.partial,
    partial: !!snapshot?.meta.partial,
    pages,
    snapshot: snapshot?.meta.id,
    meaning: !!vectors,
    ...host.health?.(),
  });
}

/** A tool's failure is still a 200: it is the answer, and browsers log other statuses as page errors. */
async function call(visit: Visit, name: string): Promise<Response> {
  const tool = serverTools(visit.plan).find((candidate) => candidate.name === name);
  if (!tool)
    return errorResponse(
      404,
      "unavailable",
      "The site offers no such tool. Reload the page, and list the tools again.",
    );
  const query = visit.url.searchParams;
  let input: unknown;
  try {
    input = JSON.parse(query.get("input") ?? "{}");
  } catch {
    return errorResponse(400, "invalid_input", "The input parameter must be JSON.");
  }
  // The page may be open under another of the site's names, and its read tools stay on that one.
  const pageOrigin = /^https?:\/\/[\w.:[\]-]{1,260}$/.exec(query.get("origin") ?? "")?.[0];
  const origin = pageOrigin && URL.canParse(pageOrigin) ? pageOrigin : visit.origin;
  return jsonResponse(await callServerTool({ ...visit, origin }, tool, input, visit.request.signal));
}

/** With a server, browsers need only what converting a page takes. */
function data({ request, snapshot, plan }: Visit, path: string): Response | Promise<Response> {
  if (!plan.config.enabled) return notFound();
  if (path === META_FILE) return snapshot ? jsonResponse(snapshot.meta) : generated(null, "application/json", {}, 204);
  if (!snapshot || path !== `${snapshot.meta.id}/${TEMPLATE_FILE}`) return notFound();
  const body = () => snapshot.load(TEMPLATE_FILE, parseJson).then(JSON.stringify);
  return fileResponse(request, { type: "application/json", version: snapshot.meta.id, immutable: true, body });
}

const versions = new WeakMap<Asset, string>();

function asset({ request, plan, host }: Visit, name: string): Response | Promise<Response> {
  if (plan.binaries.includes(name)) {
    return fileResponse(request, {
      type: "application/wasm",
      version: name,
      immutable: true,
      body: () => host.readBinary?.(name),
    });
  }
  const script = plan.assets.get(name);
  if (!script) return notFound();
  const version = versions.get(script) ?? shortHash(script.source) + script.source.length;
  versions.set(script, version);
  const type = "text/javascript; charset=utf-8";
  return fileResponse(request, { type, version, immutable: script.immutable, body: () => script.source });
}
