import { expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { startOrigin } from "../support/http.js";

const APP = `<!doctype html><title>App</title><div id="root"></div><script>
  root.innerHTML = location.pathname === "/"
    ? '<main><h1>Home</h1><p>Welcome to the app. See the <a href="/plans">plans</a>.</p></main>'
    : '<main><h1>Plans</h1><h2 id="pro">Pro</h2><p>Nine euros a month.</p></main>';
</script>`;

it("reads a rendered site's other pages from the snapshot, and sends the site no request", async () => {
  const origin = await startOrigin({ "/": APP, "/plans": APP });
  const site = await serve(origin.url, { args: ["--render"] });
  const { call } = await openTab(site.url);
  origin.requests.length = 0;
  expect((await call("read_markdown_page", { path: "/plans#pro" })).markdown).toMatch(/Nine euros a month\.$/);
  expect(origin.requests.filter(({ url }) => url === "/plans")).toEqual([]);
});
