import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { endpointClient } from "../mcp/clients.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, raw, startOrigin } from "../support/http.js";
import { hasNginx, startNginx } from "./nginx.js";
import { callOverHttp, contentsOf, SITE } from "./site.js";

const routes = Object.fromEntries(
  Object.entries(SITE).map(([file, html]) => [`/${file.replace("index.html", "")}`, Buffer.from(html)]),
);
let origin;
let out;
const replica = (flag = "--snapshot") => serve(origin.url, { args: [flag, out], indexed: false });

beforeAll(async () => {
  origin = await startOrigin(routes);
  out = join(tempFolder(), "snapshot");
  await toolfront(["index", origin.url, "--out", out]);
});

describe("index", () => {
  it("writes nothing about pages that are not published", () => {
    expect(readdirSync(out).filter((name) => name.endsWith(".json"))).toEqual(["indexed.json", "snapshot.json"]);
    expect(Object.values(contentsOf(out)).join()).not.toContain("CANARY");
  });

  it("keeps the last snapshot when the site is down, and refuses a folder of other files", async () => {
    const before = contentsOf(out);
    const down = await toolfront(["index", `http://127.0.0.1:${await freePort()}`, "--out", out]);
    expect(down).toMatchObject({ code: 1, stderr: expect.stringContaining("connection refused") });
    expect(contentsOf(out)).toEqual(before);
    expect(await toolfront(["index", origin.url, "--out", tempFolder(SITE)])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("holds other files"),
    });
  });
});

describe("replicas", () => {
  it("do not start without a snapshot that fits their config", async () => {
    const cwd = tempFolder({ "toolfront.config.json": '{"exclude":["/plans"]}' });
    const start = (folder) => toolfront(["serve", origin.url, "--port", "0", "--snapshot", folder], { cwd });
    expect(await start(cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining("has no snapshot.json") });
    expect(await start(out)).toMatchObject({ code: 2, stderr: expect.stringContaining('another "exclude"') });
  });

  it.skipIf(!hasNginx)("answer alike behind nginx, and one stops under load without a failed request", async () => {
    origin.requests.length = 0;
    const replicas = await Promise.all([replica(), replica("--data")]);
    expect(origin.requests).toEqual([]);
    const { url } = await startNginx({
      http: `upstream toolfront { ${replicas.map((one) => `server ${new URL(one.url).host};`).join(" ")} keepalive 16; }`,
      server: `add_header x-replica $upstream_addr;
        location / {
          proxy_pass http://toolfront; proxy_http_version 1.1;
          proxy_set_header Host $http_host; proxy_set_header Connection "";
        }
        location = /.webmcp/mcp {
          proxy_pass http://toolfront; proxy_http_version 1.1;
          proxy_set_header Host $http_host; proxy_set_header Connection "";
          proxy_next_upstream error timeout non_idempotent;
        }`,
    });
    const search = { name: "search_site", arguments: { query: "kettle" } };
    const mcp = {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: search }),
    };
    const kinds = [
      ["/plans/"],
      ["/llms.txt"],
      ["/plans/.md"],
      ["/.webmcp/runtime.js"],
      ["/.webmcp/call/search_site?input=%7B%22query%22:%22kettle%22%7D"],
      ["/.webmcp/mcp", mcp],
    ];
    const seen = kinds.map(() => ({ answers: new Set(), replicas: new Set() }));
    let sent = 0;
    let limit = Number.POSITIVE_INFINITY;
    async function client() {
      for (let kind = 0; sent++ < limit; kind = (kind + 1) % kinds.length) {
        const { status, headers, text } = await raw(url + kinds[kind][0], kinds[kind][1]);
        seen[kind].answers.add(`${status} ${headers.etag} ${text}`);
        seen[kind].replicas.add(headers["x-replica"]);
      }
    }
    const load = Promise.all(Array.from({ length: 7 }, client));
    await expect.poll(() => seen.every((kind) => kind.replicas.size >= 2)).toBe(true);
    await replicas[0].stop();
    limit = sent + 200;
    await load;
    for (const { answers } of seen) expect([...answers]).toEqual([expect.stringMatching(/^200 /)]);
    expect((await (await endpointClient("2025", { url })).call(search.name, search.arguments)).isError).toBeFalsy();
  });

  it("pick up a newly published snapshot, and outlast a broken one", async () => {
    const running = await replica();
    routes["/guide/tea/"] = htmlPage("Lids", "<p>Spare porcelain lids.</p>");
    await toolfront(["index", origin.url, "--out", out]);
    const count = async () => (await callOverHttp(running.url, "search_site", { query: "porcelain" })).count;
    await expect.poll(count).toBe(1);
    writeFileSync(join(out, "snapshot.json"), "{");
    await running.waitFor(/Cannot serve the snapshot/);
    expect(await count()).toBe(1);
  });
});
