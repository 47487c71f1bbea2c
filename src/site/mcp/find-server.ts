// Whether an MCP server answers on a site, and with which tools.
import type { SurveyedSite } from "../../core/pack.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import { Client, DEFAULT_TIMEOUT_SECONDS } from "./client.ts";
import { listAll } from "./list-tools.ts";
import { INITIALIZE_PARAMS, peerHeaders, postOf, readAnswer, STATELESS_VERSION, speaksStateless } from "./wire.ts";

export interface FoundServer {
  url: string;
  /** It wants `initialize` before anything else. */
  handshake?: boolean;
}

type Site = Pick<SurveyedSite<unknown>, "fetch">;

const DISCOVER = postOf({ id: 1, method: "server/discover" }, { version: STATELESS_VERSION });
const INITIALIZE = postOf({ id: 1, method: "initialize", params: INITIALIZE_PARAMS }, {});

/** The first of `paths` where a server answers. One that is down counts as none. */
export async function findServer(site: Site, paths: string[]): Promise<FoundServer | undefined> {
  for (const path of new Set(paths)) {
    const found = await examine(site, path).catch(() => undefined);
    if (found) return found;
  }
  return undefined;
}

/** The tools that anyone may list. */
export async function toolNames(site: Site, { url, handshake }: FoundServer): Promise<string[]> {
  const client = new Client({
    fetch: (request) => site.fetch(url, request),
    handshakeFirst: handshake,
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
  });
  const tools = await listAll(client).catch(() => []);
  await client.close();
  return tools.flatMap(({ name }) => (typeof name === "string" && TOOL_NAME.test(name) ? name : [])).sort();
}

async function examine(site: Site, url: string): Promise<FoundServer | undefined> {
  const response = await site.fetch(url, DISCOVER);
  const { status, headers } = response;
  const answer = await readAnswer(response, 1);
  if (status === 401 || status === 403) {
    // In a page, these schemes would open the browser's password box.
    if (/^(basic|digest|ntlm|negotiate)\b/i.test(headers.get("www-authenticate") ?? "")) return undefined;
    return answer || (await guardsOnly(site, url, response)) ? { url } : undefined;
  }
  if (answer) return speaksStateless(answer) ? { url } : { url, handshake: true };
  // Some frameworks serve a mounted app under its final slash only.
  const addsSlash = (status === 307 || status === 308) && headers.get("location")?.endsWith(`${url}/`);
  if (addsSlash && !url.endsWith("/")) return examine(site, `${url}/`);
  return status === 400 && (await shakesHands(site, url)) ? { url, handshake: true } : undefined;
}

/** Whether the refusal belongs to this path, and is not what the site answers everywhere. */
async function guardsOnly(site: Site, url: string, refusal: Response): Promise<boolean> {
  // A web server forbids a folder of pages in this way.
  if (refusal.status === 403 && refusal.headers.get("content-type")?.includes("html")) return false;
  const elsewhere = await site.fetch(url.replace(/[^/]*\/?$/, "toolfront-no-such-path"), DISCOVER);
  await elsewhere.body?.cancel();
  return elsewhere.status !== refusal.status;
}

/** For servers that refuse everything but `initialize` in their own words. */
async function shakesHands(site: Site, url: string): Promise<boolean> {
  const response = await site.fetch(url, INITIALIZE);
  const answer = await readAnswer(response, 1);
  const session = response.headers.get("mcp-session-id");
  if (session) await (await site.fetch(url, { method: "DELETE", headers: peerHeaders({ session }) })).body?.cancel();
  return !!answer?.result;
}
