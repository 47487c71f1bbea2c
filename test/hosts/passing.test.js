// What a site's own responses go through, on the hosts that do not use the proxy.

import { once } from "node:events";
import { join } from "node:path";
import zlib from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { htmlPage } from "../support/files.js";
import { raw, rawStream, startOrigin, TAG } from "../support/http.js";
import { HOSTS, indexedProject } from "./every-host.js";
import { inFolder } from "./frameworks.js";
import { callOverHttp, contentsOf, healthOf } from "./site.js";
import { startWorker, workerProject } from "./workerd.js";

const PAGE = htmlPage("Kettles", "<p>Copper 語</p>");
const HTML = { "content-type": "text/html" };
const CODINGS = { gzip: [zlib.gzipSync, zlib.gunzipSync], br: [zlib.brotliCompressSync, zlib.brotliDecompressSync] };
const decoded = ({ headers, body }) => `${CODINGS[headers["content-encoding"]]?.[1](body) ?? body}`;
let finishSlowPage;

const ROUTES = {
  "/": (_, res) => res.writeHead(200, HTML).end(PAGE),
  "/encoded"(req, res) {
    const [, coding, type] = /\?(\w+)&(.*)/.exec(req.url);
    const body = CODINGS[coding][0](type === "fragment" ? "<p>Part</p>" : PAGE);
    const headers = { "content-type": type === "text" ? "text/plain" : "text/html", "content-encoding": coding };
    res.writeHead(200, { ...headers, "content-length": body.length }).end(body);
  },
  "/cached": (req, res) =>
    req.headers["if-none-match"] === '"a"'
      ? res.writeHead(304, { etag: '"a"' }).end()
      : res.writeHead(200, { ...HTML, etag: '"a"' }).end(PAGE),
  "/strict": (_, res) =>
    res.writeHead(200, { ...HTML, "content-security-policy": "script-src 'nonce-abc' 'strict-dynamic'" }).end(PAGE),
  async "/login"(req, res) {
    const name = Buffer.concat(await req.toArray());
    res
      .writeHead(302, ["location", `http://${req.headers.host}/`, "set-cookie", `user=${name}`, "set-cookie", "b=2"])
      .end();
  },
  "/slow"(_, res) {
    res.writeHead(200, HTML).write("<!doctype html><title>Slow</title><p>First</p>");
    finishSlowPage = () => res.end("<p>Last</p>");
  },
};

const listener = (req, res) => (ROUTES[req.url.split("?")[0]] ?? (() => res.writeHead(404).end()))(req, res);

let origin;
let project;
beforeAll(async () => {
  origin = await startOrigin(listener);
  new WebSocketServer({ server: origin.server }).on("connection", (socket) =>
    socket.on("message", (data) => socket.send(`${data}`)),
  );
  project = await indexedProject();
});

describe.each(Object.keys(HOSTS))("%s", (name) => {
  let url;
  beforeAll(async () => {
    ({ url } = await HOSTS[name]({ origin, listener, project }));
  });

  it.each(Object.keys(CODINGS))("sends %s bodies that match their headers", async (coding) => {
    const get = (type) => raw(`${url}/encoded?${coding}&${type}`, { headers: { "accept-encoding": "gzip, br" } });
    const page = decoded(await get("page"));
    expect(page.match(TAG)).toHaveLength(1);
    expect(page.replace(TAG, "")).toBe(PAGE);
    expect(decoded(await get("text"))).toBe(PAGE);
    expect(decoded(await get("fragment"))).toBe("<p>Part</p>");
    expect((await raw(`${url}/encoded?${coding}&page`, { headers: { accept: "text/markdown" } })).text).toContain(
      "# Kettles",
    );
  });

  it("revalidates a tagged page, but not one cached before the tag", async () => {
    const { etag } = (await raw(`${url}/cached`)).headers;
    const again = (tag) => raw(`${url}/cached`, { headers: { "if-none-match": tag, accept: "text/html" } });
    expect(await again(etag)).toMatchObject({ status: 304, text: "", headers: { etag } });
    expect((await again('"a"')).text).toMatch(TAG);
  });

  it("answers HEAD, and carries a nonce over", async () => {
    expect(await raw(url, { method: "HEAD" })).toMatchObject({ status: 200, text: "" });
    expect((await raw(`${url}/strict`)).text).toContain(' nonce="abc"></script>');
  });

  it("passes a post, its redirect and both cookies", async () => {
    const { status, headers } = await raw(`${url}/login`, { method: "POST", body: "ann" });
    expect([status, headers["set-cookie"]]).toEqual([302, ["user=ann", "b=2"]]);
    // A `next` of the owner's own decides where its redirects lead.
    expect(headers.location).toBe(`${name.includes("library") ? origin.url : url}/`);
  });

  it("streams a page that is not finished", async () => {
    let received = "";
    const response = (await rawStream(`${url}/slow`)).on("data", (data) => (received += data));
    await expect.poll(() => received).toMatch(/bridge\.js.*First/);
    finishSlowPage();
    await once(response, "end");
    expect(received).toContain("Last");
  });

  // In Node, upgrades go to the server's own listener and never reach a handler.
  if (!name.includes("Worker")) return;
  it("passes a WebSocket", async () => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, ["chat"]);
    await once(socket, "open");
    socket.send("hello");
    expect([`${(await once(socket, "message"))[0]}`, socket.protocol]).toEqual(["hello", "chat"]);
    socket.close();
  });
});

describe("a Worker's assets", () => {
  it("hide the raw snapshot under every spelling, and serve the package's binaries", async () => {
    const { url } = await startWorker(project);
    const { snapshot } = await healthOf(url);
    for (const folder of [
      "/_toolfront",
      "/%5Ftoolfront",
      "//_toolfront",
      "/plans/..%2F_toolfront",
      "/_TOOLFRONT",
      "/.webmcp/data",
    ])
      expect((await raw(url, { path: `${folder}/${snapshot}/content/llms-full.txt` })).status, folder).toBe(404);
    expect((await callOverHttp(url, "answer_question", { question: "abroad" })).error.code).toBe("unavailable");
    for (const [file, bytes] of Object.entries(contentsOf(join(project, "public/_toolfront/binaries"))))
      expect((await raw(`${url}/.webmcp/${file}`)).body.length).toBe(bytes.length);
  });

  it.each([
    ["made before a path was excluded", { exclude: ["/plans"] }, {}, /another "exclude"/],
    ["broken", {}, { "public/_toolfront/snapshot.json": "{" }, /No snapshot is served/],
  ])("serve pages, and no snapshot that is %s", async (_, config, files, warning) => {
    const worker = await startWorker(
      workerProject({ ...inFolder("public", contentsOf(join(project, "public"))), ...files }, config),
    );
    expect((await raw(worker.url)).text).toMatch(TAG);
    expect((await raw(`${worker.url}/llms-full.txt`)).status).toBe(503);
    await expect.poll(worker.output).toMatch(warning);
  });
});
