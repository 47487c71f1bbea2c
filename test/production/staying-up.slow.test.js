// Every recipe at once, before one Toolfront that is stopped, started and killed.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, raw, rawStream, startOrigin, TAG } from "../support/http.js";
import { BESIDE, IN_FRONT } from "./recipes.js";
import { has, SERVERS, startRecipe } from "./web-servers.js";

const RECIPES = [BESIDE, IN_FRONT].flatMap((setUp) => SERVERS.map((server) => ({ setUp, server })));
const PAGE = htmlPage("Kettles", `${"<p>Copper kettles, made by hand.</p>".repeat(300)}<p>The end.</p>`);
const HALF = Buffer.alloc(2 ** 18, "download");
const MARKDOWN = { accept: "text/markdown, text/html;q=0.5" };
/** Each must end as given, whoever answers it. */
const LOAD = [
  ["/?a=1%262", { accept: "text/html" }, /The end/],
  ["/style.css", {}, /^p \{\}$/],
  ["/", MARKDOWN, /The end/],
  ["/notes.md", {}, /^# Notes$/],
  ["/robots.txt", {}, /^User-agent/],
];
const [ODD_PAGE, ODD_FILE] = ["/a%20b%3F%25?c=%26+d%3F", "/caf%C3%A9%20%3F.pdf?c=%26"];
const WEBSOCKET = { connection: "upgrade", upgrade: "websocket" };
const PER_PHASE = 60;

const unfinished = [];
const typed = (type, body) => (_, res) => res.setHeader("content-type", type).end(body);
function download(_, res) {
  res.writeHead(200, { "content-type": "application/zip", "content-length": 2 * HALF.length }).write(HALF);
  unfinished.push(res);
}
function finishDownloads() {
  for (const res of unfinished.splice(0)) res.end(HALF);
}

async function openDownload({ url }, path) {
  const response = await rawStream(url + path);
  return {
    outcome: response.toArray().then(
      (parts) => (Buffer.concat(parts).length === 2 * HALF.length ? "whole" : "short"),
      () => "cut",
    ),
  };
}

/** Asks without pause, on kept connections, until `stop` is called. */
function load(front) {
  const agent = new Agent({ keepAlive: true });
  let isOn = true;
  const clients = LOAD.map(async ([path, headers, expected]) => {
    while (isOn) {
      const { status, text } = await raw(front.url + path, { agent, headers })
        // Apache has the client ask again, by closing a kept connection unanswered. Browsers do (RFC 9112, 9.3.1).
        .catch((error) =>
          front.server === "Apache" && front.phase !== "start"
            ? raw(front.url + path, { headers })
            : Promise.reject(error),
        )
        .catch((error) => ({ status: error.message }));
      if (status !== 200 || !expected.test(text))
        front.failures.push(`${front.phase}: ${path} ${headers.accept} ${status}`);
      front.answers++;
    }
  });
  return async () => {
    isOn = false;
    await Promise.all(clients);
    agent.destroy();
  };
}

/** What the site and the visitor get from requests that a careless recipe would change. */
async function tryPassing({ url }) {
  const echo = async (path, headers) => (await raw(url, { path, headers })).text;
  const upgrade = request(`${url}/socket`, { agent: false, headers: WEBSOCKET }).end();
  const [{ statusCode }, socket] = await Promise.race([once(upgrade, "upgrade"), once(upgrade, "response")]);
  socket?.destroy();
  return {
    echoes: [await echo(ODD_PAGE), await echo(ODD_PAGE, MARKDOWN), await echo(ODD_FILE)],
    host: JSON.parse(await echo("/headers", { ...MARKDOWN, "x-forwarded-host": "other.test" }))["x-forwarded-host"],
    tags: (await echo("/", { accept: "text/html" })).match(TAG)?.length ?? 0,
    socket: statusCode,
  };
}

let fronts;
let origin;

beforeAll(async () => {
  origin = await startOrigin({
    "/": PAGE,
    "/style.css": typed("text/css", "p {}"),
    "/notes.md": typed("text/markdown", "# Notes"),
    "/robots.txt": typed("text/plain", "User-agent: *"),
    "/big.zip": download,
    "/export": download,
    [ODD_PAGE]: (req, res) => res.end(req.url),
    [ODD_FILE]: (req, res) => res.end(req.url),
    "/headers": (req, res) => res.end(JSON.stringify(req.headers)),
    "/order": (req, res) => req.pipe(res),
  });
  // Apache fails a request that it sends just as the site closes an idle connection, with or without Toolfront.
  origin.server.keepAliveTimeout = 0;
  origin.server.on("upgrade", (_, socket) =>
    socket.on("error", () => {}).end("HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"),
  );
  const ports = { site: origin.port, toolfront: await freePort() };
  fronts = [];
  for (const recipe of RECIPES.filter(({ server }) => has(server))) {
    const running = await startRecipe(recipe.setUp, recipe.server, { ...ports, front: await freePort() });
    fronts.push({ ...recipe, ...running, failures: [], answers: 0, seen: {} });
  }
  const config = { crawl: { via: "origin" }, requestsPerMinute: 1_000_000, proxy: { drainSeconds: 1 } };
  const cwd = tempFolder({ "toolfront.config.json": JSON.stringify(config) });
  const each = (job) => Promise.all(fronts.map(job));
  const wait = (condition) => vi.waitFor(condition, { timeout: 60_000 });
  async function phase(name, event) {
    for (const front of fronts) front.phase = name;
    const result = await event();
    await each((front, _, __, goal = front.answers + PER_PHASE) =>
      wait(() => expect(front.answers).toBeGreaterThan(goal)),
    );
    return result;
  }
  async function start() {
    const running = await serve(origin.url, {
      cwd,
      port: ports.toolfront,
      args: ["--trust-forwarded"],
      indexed: false,
    });
    await each(({ url }) => wait(async () => expect((await raw(url, { headers: MARKDOWN })).text).toMatch(/^---/)));
    return running;
  }

  const stops = fronts.map(load);
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const running = await phase("start", start);
    await each(async (front) => (front.whileUp ??= await tryPassing(front)));
    const open = await each(async (front) => [
      await openDownload(front, "/big.zip"),
      await openDownload(front, "/export"),
    ]);
    await phase(signal, () => running.stop(signal));
    finishDownloads();
    await each(
      async ({ seen }, i) => (seen[signal] = { file: await open[i][0].outcome, export: await open[i][1].outcome }),
    );
  }
  await Promise.all(stops.map((stop) => stop()));
}, 240_000);

describe.for(RECIPES)("$setUp, $server", ({ setUp, server }) => {
  const test = it.runIf(has(server));
  const front = () => fronts.find((candidate) => candidate.setUp === setUp && candidate.server === server);

  test("fails no GET while Toolfront is stopped, restarted and killed", () => {
    expect(front().failures).toEqual([]);
  });

  test("passes addresses and WebSockets on as they came, and no forged host", () => {
    expect(front().whileUp).toEqual({
      echoes: [ODD_PAGE, ODD_PAGE, ODD_FILE],
      host: new URL(front().url).host,
      // Caddy leaves it to the site.
      tags: setUp === BESIDE && server === "Caddy" ? 0 : 1,
      socket: 101,
    });
  });

  if (setUp === IN_FRONT)
    test("lets no read tool round Toolfront", async () => {
      expect((await raw(front().url, { headers: { "toolfront-read": "1" } })).status).toBeGreaterThan(500);
    });

  test("finishes a download that was open, or cuts its connection where Toolfront was sending it", () => {
    const outcome = { file: "whole", export: setUp === BESIDE ? "whole" : "cut" };
    expect(front().seen).toEqual({ SIGTERM: outcome, SIGKILL: outcome });
  });

  test("sends a form to the site once while Toolfront is down", async () => {
    const body = `${setUp}, ${server}`;
    const before = origin.requests.length;
    expect(await raw(`${front().url}/order`, { method: "POST", body })).toMatchObject({ status: 200, text: body });
    expect(origin.requests.length - before).toBe(1);
  });
});
