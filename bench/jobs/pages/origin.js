import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import express from "express";

/** Serves one library's pages, drawn in the browser, and keeps what they send in `received`. */
export async function startPages(library, paths) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`${library}.jsx`, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    jsx: "automatic",
    jsxImportSource: "react",
    tsconfigRaw: {},
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "error",
  });
  const links = paths.map((path) => `<a href="${path}">${path.slice(1)}</a>`).join(" ");
  const html = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Acme</title></head>
    <body><nav>${links}</nav><main id="root"></main><script src="/app.js"></script></body></html>`;

  const received = [];
  const server = express()
    .get("/app.js", (_, response) => response.type("js").send(outputFiles[0].text))
    .get(["/", ...paths], (_, response) => response.send(html))
    .post("/api/:kind", express.json(), ({ params, body }, response) => {
      received.push({ kind: params.kind, body });
      response.status(201).json({});
    })
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    received,
    stop: () => server.close().closeAllConnections(),
  };
}
