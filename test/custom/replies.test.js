import { beforeAll, expect, test } from "vitest";
import { startFormSite } from "../forms/site.js";

const ISSUES = Array.from({ length: 300 }, (_, id) => ({
  id,
  title: `Issue ${id}`,
  user: { name: "Sam", bio: "x".repeat(150) },
}));
const json = (body, headers) => (req, res) =>
  res.writeHead(200, { "content-type": "application/json", ...headers }).end(JSON.stringify(body ?? req.headers));

let tab;
beforeAll(async () => {
  const headers = {
    "x-variable": { variable: "config.csrf" },
    "x-attribute": { selector: "[data-csrf]", attribute: "data-csrf" },
    "x-stored": { storage: "auth", field: "token", prefix: "Bearer " },
    "x-header": { request: "/token", header: "Nonce" },
    "x-field": { request: "/token", field: "data.token" },
  };
  const tool = (http) => ({ description: "Reads.", http });
  const tools = {
    issues: tool({ path: "/issues" }),
    titles: tool({ path: "/issues", fields: ["title"] }),
    echo: tool({ path: "/echo", headers }),
  };
  const site = await startFormSite({ packs: { custom: { tools } } });
  Object.assign(site.routes, {
    "/issues": json({ total: 300, data: ISSUES }),
    "/echo": json(),
    "/token": json({ data: { token: "e" } }, { nonce: "d" }),
  });
  tab = await site.open(
    `<p data-csrf="b"></p><script>window.config = { csrf: "a" }; localStorage.auth = '{"token":"c"}'</script>`,
  );
});

test.each([
  ["issues", { fields: ["id", "user.name"] }, ({ id }) => ({ id, user: { name: "Sam" } })],
  ["issues", {}, (issue) => issue],
  ["titles", {}, ({ title }) => ({ title })],
])("%s with %j gives a long list in parts", async (name, input, expected) => {
  const parts = [await tab.call(name, input)];
  while (parts.at(-1).nextCursor) parts.push(await tab.call(name, { ...input, cursor: parts.at(-1).nextCursor }));
  expect(parts[0]).toMatchObject({ count: 300, body: { total: 300 } });
  expect(parts.flatMap(({ body }) => body.data)).toEqual(ISSUES.map(expected));
});

test("tokens come from variables, attributes, storage and replies", async () => {
  expect((await tab.call("echo")).body).toMatchObject({
    "x-variable": "a",
    "x-attribute": "b",
    "x-stored": "Bearer c",
    "x-header": "d",
    "x-field": "e",
  });
});
