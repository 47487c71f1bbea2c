import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { parseConfig } from "../../src/config/parse.ts";
import { visitorReader } from "../../src/node/proxy/visitor.ts";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, raw, rawStream, startOrigin, TAG } from "../support/http.js";

const echoHeaders = (req, res) => res.end(JSON.stringify(req.headers));
const sentHeaders = async (url, headers) => JSON.parse((await raw(`${url}/headers`, { headers })).text);
const routes = { "/": htmlPage("Home"), "/headers": echoHeaders };
let origin;
let proxy;

beforeAll(async () => {
  origin = await startOrigin(routes);
  proxy = await serve(origin.url);
});

describe("the proxy passes", () => {
  test("a redirect with two cookies, onto the public host", async () => {
    routes["/login"] = (_, res) =>
      res
        .writeHead(302, {
          "set-cookie": ["a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "b=2"],
          location: `${origin.url}/me?x=%2F#y`,
        })
        .end();
    const { status, headers } = await raw(`${proxy.url}/login`, { method: "POST", body: "u=1" });
    expect([status, headers.location]).toEqual([302, `${proxy.url}/me?x=%2F#y`]);
    expect(headers["set-cookie"]).toEqual(["a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "b=2"]);
  });

  test.each([
    ["https://other.test/x", "https://other.test/x"],
    ["http://localhost:PORT/x", "http://site.test/x"],
    ["http://site.test:PORT/x", "http://site.test/x"],
    ["http://127.0.0.1:PORT.other.test/", "http://127.0.0.1:PORT.other.test/"],
    ["/caf\xc3\xa9", "/caf\xc3\xa9"],
  ])("Location %s as %s", async (sent, expected) => {
    routes["/moved"] = (_, res) => res.writeHead(302, { location: sent.replace("PORT", origin.port) }).end();
    const { headers } = await raw(`${proxy.url}/moved`, { headers: { host: "site.test" } });
    expect(headers.location).toBe(expected.replace("PORT", origin.port));
  });

  test.each([{}, { "transfer-encoding": "chunked" }, { expect: "100-continue" }])(
    "an upload with %j",
    async (headers) => {
      routes["/upload"] = async (req, res) =>
        res.end(
          createHash("sha1")
            .update(Buffer.concat(await req.toArray()))
            .digest("hex"),
        );
      const body = randomBytes(3_000_000);
      expect((await raw(`${proxy.url}/upload`, { method: "PUT", headers, body })).text).toBe(
        createHash("sha1").update(body).digest("hex"),
      );
    },
  );

  test("the bytes of a download's name", async () => {
    const disposition = Buffer.from('attachment; filename="報告.pdf"').toString("latin1");
    routes["/download"] = ({ socket }) =>
      socket.end(`HTTP/1.1 200 OK\r\ncontent-length: 1\r\ncontent-disposition: ${disposition}\r\n\r\nx`, "latin1");
    expect((await raw(`${proxy.url}/download`)).headers["content-disposition"]).toBe(disposition);
  });

  test("an event stream, event by event, and the client's leaving", async () => {
    let upstream;
    routes["/events"] = (_, res) => {
      upstream = res;
      res.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    };
    const response = await rawStream(`${proxy.url}/events`);
    upstream.write("data: 1\n\n");
    expect(`${await once(response, "data")}`).toBe("data: 1\n\n");
    response.destroy();
    await once(upstream, "close");
  });

  test("a WebSocket with its subprotocol, frames and close", async () => {
    const sockets = new WebSocketServer({ server: origin.server, path: "/ws" });
    onTestFinished(() => sockets.close());
    sockets.on("connection", (socket) =>
      socket.on("message", (data) => (`${data}` === "bye" ? socket.close(4001, "done") : socket.send(data))),
    );
    const client = new WebSocket(`${proxy.url}/ws`, ["chat"]);
    await once(client, "open");
    const frame = randomBytes(300_000);
    client.send(frame);
    expect([client.protocol, (await once(client, "message"))[0].equals(frame)]).toEqual(["chat", true]);
    client.send("bye");
    expect(`${await once(client, "close")}`).toBe("4001,done");
    expect((await once(new WebSocket(`${proxy.url}/elsewhere`), "error"))[0].message).toMatch(/400/);
  });

  test("a request that offers h2c, as an ordinary one", async () => {
    const { text } = await raw(proxy.url, {
      headers: { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" },
    });
    expect(text.match(TAG)).toHaveLength(1);
  });

  test("a large download no faster than the client reads it", async () => {
    let sent = 0;
    routes["/big"] = async (_, res) => {
      for (const chunk = Buffer.alloc(2 ** 20); sent < 2 ** 30 && !res.destroyed; sent += chunk.length) {
        if (!res.write(chunk)) await once(res, "drain");
      }
    };
    let read = 0;
    for await (const chunk of await rawStream(`${proxy.url}/big`)) {
      // Each round trip gives the origin time to run ahead, if the proxy lets it.
      await raw(`${proxy.url}/headers`);
      read += chunk.length;
      if (read > 2 ** 23) break;
    }
    expect(sent - read).toBeLessThan(2 ** 26);
  });

  test("a cut body as cut", async () => {
    routes["/cut"] = (_, res) =>
      res.setHeader("content-type", "text/html").write(htmlPage("Half"), () => res.destroy());
    await expect(raw(`${proxy.url}/cut`)).rejects.toThrow(/aborted|hang up/);
  });
});

test.each([
  ["https://remote.test", "localhost:8080", true],
  ["https://remote.test", "127.0.0.1:8080", true],
  ["https://remote.test", "site.test", false],
  ["http://127.0.0.1:3000", "localhost:8080", false],
])("by default, %s visited as %s gets its own Host: %s", (upstream, host, expected) => {
  const visitor = visitorReader(parseConfig(), new URL(upstream))({ url: "/", headers: { host }, socket: {} });
  expect(visitor.rewritesHost).toBe(expected);
});

describe("the origin gets", () => {
  test("the visitor's Host, readable encodings, and no forged or hop-by-hop header", async () => {
    const forged = {
      "x-forwarded-for": "203.0.113.9",
      "x-forwarded-host": "evil.test",
      "x-forwarded-proto": "https",
      forwarded: "for=x",
      "x-real-ip": "1.1.1.1",
    };
    const hop = { connection: "x-hop", "x-hop": "1" };
    expect(
      await sentHeaders(proxy.url, {
        host: "site.test",
        "accept-encoding": "zstd, br;q=0.5, gzip, dcb",
        ...forged,
        ...hop,
      }),
    ).toEqual({
      host: "site.test",
      connection: "keep-alive",
      "accept-encoding": "br;q=0.5, gzip",
      "x-forwarded-for": "127.0.0.1",
      "x-forwarded-host": "site.test",
      "x-forwarded-proto": "http",
    });
  });

  test("a trusted proxy's headers, and its own Host when asked", async () => {
    const { url } = await serve(origin.url, {
      args: ["--trust-forwarded", "--origin-host", "rewrite"],
      indexed: false,
    });
    const headers = { "x-forwarded-for": "203.0.113.9", "x-forwarded-host": "site.test", "x-forwarded-proto": "https" };
    expect(
      await sentHeaders(url, { ...headers, origin: "https://site.test", referer: "https://other.test/" }),
    ).toMatchObject({
      ...headers,
      host: `127.0.0.1:${origin.port}`,
      "x-forwarded-for": "203.0.113.9, 127.0.0.1",
      origin: origin.url,
      referer: "https://other.test/",
    });
  });

  test("nothing for a malformed Host", async () => {
    expect((await raw(`${proxy.url}/headers`, { headers: { host: "a.test/x?" } })).status).toBe(400);
  });

  test("TLS under its own name, whatever the visitor's Host", async () => {
    const folder = tempFolder();
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=localhost";
    execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
    const secure = createServer(
      { key: readFileSync(join(folder, "key")), cert: readFileSync(join(folder, "cert")) },
      echoHeaders,
    );
    await once(secure.listen(0, "localhost"), "listening");
    onTestFinished(() => secure.close().closeAllConnections());
    const address = `https://localhost:${secure.address().port}`;
    const trusting = await serve(address, { env: { NODE_EXTRA_CA_CERTS: join(folder, "cert") }, indexed: false });
    expect(await sentHeaders(trusting.url, { host: "site.test" })).toMatchObject({ host: "site.test" });
    expect((await raw((await serve(address, { indexed: false })).url)).status).toBe(502);
  });
});

test("an origin that is down gives 502 and one line, a silent one 504, and a recovered one is indexed", async () => {
  const port = await freePort();
  const site = await serve(`http://127.0.0.1:${port}`, { config: { proxy: { timeoutSeconds: 0.5 } }, indexed: false });
  await site.waitFor(/Cannot index http:\/\/127.0.0.1:\d+ \(connection refused\)\. Is the site running there\?/);
  expect((await raw(site.url, { method: "POST", body: "x" })).status).toBe(502);
  await startOrigin({ "/": htmlPage("Back", "Again"), "/silent": () => {} }, port);
  expect((await raw(`${site.url}/silent`)).status).toBe(504);
  await site.waitFor(/Indexed 1 page/);
});

test("SIGTERM lets open requests finish, takes no new ones, and exits 0", async () => {
  const site = await serve(origin.url);
  let upstream;
  routes["/slow"] = (_, res) => {
    upstream = res;
    res.write("first ");
  };
  const response = await rawStream(`${site.url}/slow`);
  const exited = site.stop();
  await expect
    .poll(() =>
      raw(site.url).then(
        () => "open",
        ({ code }) => code,
      ),
    )
    .toBe("ECONNREFUSED");
  upstream.end("last");
  expect([(await response.toArray()).join(""), await exited]).toEqual(["first last", 0]);
});
