// Next.js apps of the test site, set up as docs/frameworks.md says.
import { expect } from "vitest";
import { sample } from "../c2pa/files.js";
import { CLI, startProcess } from "../support/cli.js";
import { freePort } from "../support/http.js";
import { binOf, project } from "./frameworks.js";
import { SITE } from "./site.js";

const ENV = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1", NODE_ENV: undefined, VITEST: undefined };

const PAGES = Object.entries(SITE).map(([file, html]) => ({
  folder: file.replace("index.html", ""),
  title: /<title>(.*?)</.exec(html)[1],
  isHidden: html.includes("noindex"),
  main: `<main dangerouslySetInnerHTML={{ __html: ${JSON.stringify(/<main>(.*)<\/main>/s.exec(html)[1] + (/<script.*<\/script>/.exec(html)?.[0] ?? ""))} }} />`,
}));

/** Only a standalone build needs the list of Next.js's own files, and with webpack it takes 40% of a build. */
const UNTRACED = { outputFileTracingExcludes: { "next-server": ["**/node_modules/next/**"] } };

// The packages are linked from outside the app's folder.
const configOf = (settings) => `import { withToolfront } from "toolfront/next";
  export default withToolfront({ trailingSlash: true, outputFileTracingRoot: "/",
    ...${JSON.stringify({ ...(settings.output !== "standalone" && UNTRACED), ...settings })} });`;

const NOINDEX = 'export const metadata = { title: "Lab", robots: "noindex" };';

/** Pages that need a server. None is indexed, so that the tools' results stay those of the other hosts. */
const LIVE = {
  "app/api/toolfront/[[...path]]/route.js": 'export { GET, POST } from "toolfront/next/route";',
  "app/api/library/route.js": `const load = process.getBuiltinModule("node:module").createRequire(process.cwd() + "/");
    export const GET = (request) => Reflect.apply(load, undefined, ["toolfront"]).toolfront({ config: {} })(
      new Request("http://localhost/.webmcp/runtime.js", request), () => new Response());`,
  "public/hills.jpg": sample("hills.jpg"),
  "public/notes.md": "The app's own file.",
  "app/lab/layout.js": `import { ThemeProvider } from "next-themes"; ${NOINDEX}
    export default ({ children }) => <ThemeProvider attribute="class">{children}</ThemeProvider>;`,
  "app/lab/state.js": `"use client"; import { useTheme } from "next-themes"; import { useActionState, useEffect, useState } from "react";
    export default function State({ action }) {
      const [said, send] = useActionState(action, "");
      const [theme, show] = useState();
      const { resolvedTheme } = useTheme();
      useEffect(() => show(resolvedTheme), [resolvedTheme]);
      return <><output id="theme">{theme}</output><p role="status">{said}</p>
        <form action={send} aria-label="Feedback"><label>Message <textarea name="message" /></label><button>Send feedback</button></form></>;
    }`,
  "app/lab/page.js": `import Image from "next/image"; import Link from "next/link"; import { connection } from "next/server";
    import { Suspense } from "react"; import State from "./state";
    async function Late() { await connection(); await new Promise((done) => setTimeout(done, 300)); return <p>Streamed in late.</p>; }
    async function save(_, form) { "use server"; return "Saved: " + form.get("message"); }
    export default () => <main><h1>Lab</h1><Link href="/plans/">Plans</Link><Image src="/hills.jpg" alt="" width={200} height={100} />
      <Suspense fallback={<p>Wait</p>}><Late /></Suspense><State action={save} /></main>;`,
};

export function appRouterProject(settings, modules) {
  const pageOf = ({ folder, title, isHidden, main }) => [
    `app/${folder}page.js`,
    `export const metadata = ${JSON.stringify({ title, robots: isHidden ? "noindex" : undefined })}; export default () => ${main};`,
  ];
  return project(
    {
      "next.config.js": configOf(settings),
      "app/layout.js": `import { Toolfront } from "toolfront/next/script";
      export default ({ children }) => <html lang="en" suppressHydrationWarning><body>{children}<Toolfront /></body></html>;`,
      ...Object.fromEntries(PAGES.map(pageOf)),
      ...(settings.output !== "export" && LIVE),
    },
    modules,
  );
}

export function pagesRouterProject(settings, modules) {
  const pageOf = ({ folder, title, isHidden, main }) => [
    `pages/${folder}index.js`,
    `import Head from "next/head";
    export default () => <><Head><title>${title}</title>${isHidden ? '<meta name="robots" content="noindex" />' : ""}</Head>${main}</>;`,
  ];
  return project(
    {
      "next.config.js": configOf(settings),
      "pages/_document.js": `import { Head, Html, Main, NextScript } from "next/document"; import { Toolfront } from "toolfront/next/script";
      export default () => <Html lang="en"><Head /><body><Main /><NextScript /><Toolfront nonce="abc" /></body></Html>;`,
      "pages/api/toolfront/[[...path]].js": 'export { default } from "toolfront/next/api";',
      ...Object.fromEntries(PAGES.map(pageOf)),
    },
    modules,
  );
}

/** Returns what `next build` printed. */
export async function buildNext(cwd, step = ["next"], env = {}) {
  const outputs = [];
  for (const args of [
    [binOf("next", cwd), "build"],
    [CLI, ...step],
  ]) {
    const running = startProcess(process.execPath, args, { cwd, env: { ...ENV, ...env } });
    expect(await running.exited, running.output()).toBe(0);
    outputs.push(running.output());
  }
  return outputs[0];
}

/** `command` is "start", "dev", or a standalone build's server.js. */
export async function startNext(cwd, command) {
  const port = `${await freePort()}`;
  const args = command.endsWith(".js")
    ? [command]
    : [binOf("next", cwd), command, "--hostname", "127.0.0.1", "--port", port];
  const running = startProcess(process.execPath, args, {
    cwd,
    env: { ...ENV, HOSTNAME: "127.0.0.1", PORT: port },
    // The dev command must stop its own server, and the others would wait for open connections.
    killSignal: command === "dev" ? "SIGTERM" : "SIGKILL",
  });
  await running.waitFor(/Ready in/);
  return { ...running, url: `http://127.0.0.1:${port}`, hasLayoutTag: true };
}
