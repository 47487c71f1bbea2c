import { build } from "esbuild";
import { htmlPage, projectPath } from "../../support/files.js";

/** Bundles one of this folder's applications, adds it to a site's routes, and returns its page. */
export async function libraryPage(file, routes) {
  const { outputFiles } = await build({
    entryPoints: [projectPath(`test/forms/libraries/${file}`)],
    bundle: true,
    write: false,
    logLevel: "error",
    outdir: "/",
    loader: { ".png": "empty", ".woff": "empty", ".woff2": "empty" },
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
  });
  const tags = outputFiles.map(({ path, text }) => {
    const isStyle = path.endsWith(".css");
    routes[path] = (_, res) => res.setHeader("content-type", isStyle ? "text/css" : "text/javascript").end(text);
    return isStyle ? `<link rel="stylesheet" href="${path}">` : `<script defer src="${path}"></script>`;
  });
  return (_, res) =>
    res.setHeader("content-type", "text/html").end(htmlPage("An application", '<div id="app"></div>', tags.join("")));
}
