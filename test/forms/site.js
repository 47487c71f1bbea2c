import { expect } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

export const HOSTS = ["native", "polyfill", "frozen"];

const formTools = async (tab) => (await tab.names()).filter((name) => /^(prepare|submit)_/.test(name));
export const expectFormTools = (tab, names) => expect.poll(() => formTools(tab)).toEqual(names);

/** One site behind Toolfront for a whole test file. Each test adds the pages it needs to `routes`. */
export async function startFormSite(config = {}) {
  const routes = { "/": htmlPage("Home", "<p>Welcome.</p>") };
  const origin = await startOrigin(routes);
  const { url } = await serve(origin.url, { config: { polyfill: true, ...config } });
  let count = 0;
  return {
    url,
    routes,
    requests: origin.requests,
    writes: (path) => origin.requests.filter((request) => request.method !== "GET" && request.url === path),
    open(body, { path = `/page-${++count}`, ...options } = {}) {
      routes[path] = typeof body === "string" ? htmlPage("A page", body) : body;
      return openTab(url + path, options);
    },
  };
}
