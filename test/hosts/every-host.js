import { createRequire } from "node:module";
import { join } from "node:path";
import express from "express";
import { listenerOf } from "../../src/node/http/loopback.ts";
import { toolfront as cli } from "../support/cli.js";
import { startOrigin } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { inFolder } from "./frameworks.js";
import { SITE } from "./site.js";
import { startWorker, workerProject } from "./workerd.js";

const require = createRequire(import.meta.url);

/** A Worker's project, whose snapshot the other hosts use too. */
export async function indexedProject() {
  const project = workerProject(inFolder("public", SITE), { packs: { facts: false } });
  await cli(["index", "public", "--out", "public/_toolfront"], { cwd: project });
  return project;
}

export const snapshotOf = (project) => join(project, "public/_toolfront");

function embed(entry, project) {
  const handler = require(entry).toolfront({ config: {}, snapshot: snapshotOf(project) });
  stopLater(handler.close);
  return handler;
}

/** The hosts that do not use the proxy. Each is given an origin, its request listener, and an indexed project. */
export const HOSTS = {
  "the library over Node's fetch"({ origin, project }) {
    const handle = embed("toolfront", project);
    const next = (request) => fetch(new Request(request.url.replace(/^http:\/\/[^/]+/, origin.url), request));
    return startOrigin(listenerOf((request) => handle(request, next)));
  },
  Express: ({ listener, project }) =>
    startOrigin(
      express()
        .disable("x-powered-by")
        .use(embed("toolfront/express", project), (req, res) => listener(req, res)),
    ),
  "a Worker with an origin": ({ origin, project }) => startWorker(project, { vars: { ORIGIN: origin.url } }),
  "a Worker on a route": ({ origin, project }) => startWorker(project, { vars: {}, zone: origin.url }),
};
