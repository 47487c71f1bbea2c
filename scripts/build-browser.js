// Bundles everything that browsers load into dist/browser-assets.js, so that the edge needs no file system.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  write: false,
  metafile: true,
};
const packsWith = (file) => readdirSync("src/packs").filter((id) => existsSync(`src/packs/${id}/${file}.ts`));

/** Importing a library's worker script gives its file name, as importing WebAssembly does. */
const workersAsFiles = {
  name: "workers-as-files",
  setup: (bundler) =>
    bundler.onLoad({ filter: /_worker\.js$/ }, ({ path }) => ({ contents: readFileSync(path), loader: "file" })),
};

function bundleLazyScripts() {
  const packEntries = ["page", "handlers"].flatMap((file) =>
    packsWith(file).map((id) => ({ in: `src/packs/${id}/${file}.ts`, out: `${id}-${file}` })),
  );
  return build({
    ...common,
    entryPoints: [
      { in: "src/bridge/call.ts", out: "call" },
      { in: "src/bridge/polyfill.ts", out: "polyfill" },
      ...packEntries,
    ],
    splitting: true,
    // The polyfill refuses pages where this is false, which in Firefox is all that send no Origin-Agent-Cluster.
    define: { "globalThis.originAgentCluster": "undefined" },
    plugins: [workersAsFiles],
    outdir: "dist/browser",
    entryNames: "[name]-[hash]",
    loader: { ".wasm": "file" },
  });
}

function runtimeEntry() {
  const ids = packsWith("probe");
  const contents = [
    'import { start } from "./bridge/runtime.ts";',
    ...ids.map((id, i) => `import { probe as probe${i} } from "./packs/${id}/probe.ts";`),
    `await start(MANIFEST, { ${ids.map((id, i) => `"${id}": probe${i}`)}, ...PLUGIN_PROBES });`,
  ].join("\n");
  // Shortened to fit the budget. No object with one of these keys may leave runtime.js, or enter it.
  const mangleProps = /^(negated|withQuery|whole|ofStem|signature|controller|held|givesWay|isSiteTool)$/;
  return { stdin: { contents, resolveDir: "src" }, mangleProps };
}

function filesReachedFrom(output, outputs, reached = new Set()) {
  if (outputs[output] && !reached.has(output)) {
    reached.add(output);
    for (const { path } of outputs[output].imports) filesReachedFrom(path, outputs, reached);
  }
  return reached;
}

/** The licences of bundled packages ask that their text travels with the code. */
export function licenceNotices(inputs) {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
  return notices.sort().join("\n\n");
}

export async function buildBrowser() {
  const lazy = await bundleLazyScripts();
  const { inputs, outputs } = lazy.metafile;
  const outputOf = (source) => Object.keys(outputs).find((path) => outputs[path].entryPoint === source);
  const fileOf = (source) => outputOf(source) && basename(outputOf(source));

  const define = { CALL_FILE: JSON.stringify(fileOf("src/bridge/call.ts")) };
  const template = async (entry) => (await build({ ...common, define, ...entry })).outputFiles[0].text;
  const templates = {
    loader: await template({ entryPoints: ["src/bridge/loader.ts"] }),
    runtime: await template(runtimeEntry()),
    search: await template({ entryPoints: ["src/bridge/site-search.ts"] }),
    render: await template({ entryPoints: ["src/bridge/rendered-page.ts"], format: "iife", globalName: "rendered" }),
  };

  // Apart from the rest, so that no static build and no visitor gets it.
  const recorder = await template({ entryPoints: ["src/recorder/main.ts"] });

  const packFiles = {};
  for (const id of packsWith("pack")) {
    const reached = [...filesReachedFrom(outputOf(`src/packs/${id}/page.ts`), outputs)];
    packFiles[id] = {
      page: fileOf(`src/packs/${id}/page.ts`),
      handlers: fileOf(`src/packs/${id}/handlers.ts`),
      binaries: reached.filter((path) => !path.endsWith(".js")).map((path) => basename(path)),
    };
  }

  const scripts = {};
  mkdirSync("dist/browser", { recursive: true });
  for (const file of lazy.outputFiles) {
    if (file.path.endsWith(".js")) scripts[basename(file.path)] = file.text;
    else writeFileSync(file.path, file.contents);
  }

  const exported = { templates, scripts, packFiles, polyfillFile: fileOf("src/bridge/polyfill.ts") };
  const source = Object.entries(exported).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  writeFileSync("dist/browser-assets.js", source.join(""));
  writeFileSync("dist/recorder.js", recorder);
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(inputs));
}
