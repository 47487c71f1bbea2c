import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { ROOT_PEM, sample } from "./files.js";

/** A route that serves `bytes` with Range support, under a wrong type. `sent` counts what scripts were given. */
export function file(bytes, headers = {}) {
  const route = (request, response) => {
    const [from, to] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
    if (from === undefined) return response.writeHead(200, { "content-type": "image/gif", ...headers }).end(bytes);
    const part = bytes.subarray(from, to + 1);
    route.sent += part.length;
    const range = `bytes ${from}-${from + part.length - 1}/${bytes.length}`;
    response.writeHead(part.length > 0 ? 206 : 416, {
      "content-type": "image/gif",
      "content-range": range,
      ...headers,
    });
    response.end(part);
  };
  route.sent = 0;
  return route;
}

export const images = (...addresses) => addresses.map((src) => `<img src="${src}" alt="">`).join("");

/** Toolfront before an origin whose `routes` a test may add to. `page` adds a page and returns its address. */
export async function startSite(config) {
  const routes = { "/": htmlPage("Home") };
  const origin = await startOrigin(routes);
  const { url } = await serve(origin.url, { config, indexed: false });
  let pages = 0;
  function page(body, headers = {}) {
    const path = `/page-${++pages}`;
    routes[path] = (_, response) =>
      response.writeHead(200, { "content-type": "text/html", ...headers }).end(htmlPage("Pictures", body));
    return url + path;
  }
  const readsOf = (path) => origin.requests.filter(({ url, headers }) => url === path && headers.range);
  return { url, routes, page, readsOf };
}

/** With the project's own signed images, their anchor, an excluded path and one that gets cookies. */
export async function startSampleSite() {
  const c2pa = { trustAnchors: [ROOT_PEM], timeStampAnchors: [ROOT_PEM], withCookies: ["/members"] };
  const site = await startSite({ exclude: ["/private"], packs: { c2pa } });
  for (const name of ["hills.jpg", "hills-at-dusk.jpg", "aurora-ai-sample.webp"])
    site.routes[`/${name}`] = file(sample(name));
  return site;
}
