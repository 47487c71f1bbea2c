import { expect } from "vitest";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

export const TOKEN = "a-token-for-this-test";
const HTML = { "content-type": "text/html" };

export const linksTo = (paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(" ");
export const answering =
  (status, body = "", headers = {}) =>
  (_, res) =>
    res.writeHead(status, { ...HTML, ...headers }).end(body);

/**
 * A home page and `count` numbered pages, with true validators. Change `texts` by path, or set `fault` to a function
 * of the path that returns a handler for those that fail.
 */
export async function changingSite(count) {
  const paths = Array.from({ length: count }, (_, i) => `/page/${i}`);
  const site = { paths, texts: new Map(paths.map((path, i) => [path, `All about topic${i}.`])), fullAnswers: [] };
  const origin = await startOrigin((req, res) => {
    const fault = site.fault?.(req.url);
    if (fault) return fault(req, res);
    const text = req.url === "/" ? linksTo([...site.texts.keys()].sort()) : site.texts.get(req.url);
    if (text === undefined) return answering(404, "Not found")(req, res);
    const etag = `"${Buffer.from(text).toString("base64")}"`;
    if (req.headers["if-none-match"] === etag) return res.writeHead(304, { etag }).end();
    site.fullAnswers.push(req.url);
    res.writeHead(200, { ...HTML, etag }).end(htmlPage(`Title of ${req.url}`, `<p>${text}</p>`));
  });
  return Object.assign(site, origin);
}

/** `serve` with its admin port open. */
export async function operated(url, { args = [], ...options } = {}) {
  const env = { TOOLFRONT_ADMIN_TOKEN: TOKEN, ...options.env };
  const server = await serve(url, { ...options, env, args: ["--admin-port", "0", ...args] });
  const [, admin] = await server.waitFor(/Dashboard: (http:\/\/[^/]+)/);
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const post = (path, body) => fetch(admin + path, { method: "POST", headers, body: JSON.stringify(body) });
  return {
    ...server,
    admin,
    post,
    metrics: async () => (await fetch(`${admin}/metrics`, { headers })).text(),
    /** The addresses that a search for one word finds. */
    async find(query) {
      const { results = [] } = await server.call("search_site", { query });
      return results.map((result) => new URL(result.url, server.url).pathname);
    },
    /** Crawls again, and gives the health after it. */
    async recrawl() {
      expect((await post("/api/index", {})).ok).toBe(true);
      await expect.poll(async () => (await server.health()).crawl).not.toBe("running");
      return server.health();
    },
  };
}
