import { beforeAll, describe, expect, it } from "vitest";
import { mayWrite } from "../../src/dom/gate/writes.ts";
import { startFormSite } from "../forms/site.js";
import { answer } from "./pressing.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

const DARK = "<style>.night{color:#eee;background:#111}</style>";
const SWITCH = "document.body.classList.toggle('night')";
const sent = (mark) => site.requests.filter(({ url }) => url.includes(mark)).map(({ url }) => url);

describe("the gate", () => {
  it("lets nothing out that a pressed control sends, once the visitor has denied it", async () => {
    const ways = [
      "fetch('/gated', { method: 'POST' }).catch(() => {})",
      "fetch(new Request('/gated', { method: 'DELETE' })).catch(() => {})",
      "fetch('/gated/7/delete').catch(() => {})",
      "fetch('/gated', { method: 'POST', body: JSON.stringify({ query: 'mutation { a }' }) }).catch(() => {})",
      "{ const x = new XMLHttpRequest(); x.open('PUT', '/gated'); x.send() }",
      "navigator.sendBeacon('/gated')",
      "document.forms[0].submit()",
      "document.forms[0].requestSubmit()",
      "location.href = '/gated'",
      "window.open('/gated')",
      "document.links[0].click()",
      "frames[0].fetch('/gated', { method: 'POST' }).catch(() => {})",
      "if (confirm('Sure?')) new Image().src = '/gated'",
      "setTimeout(() => fetch('/gated', { method: 'POST' }).catch(() => {}), 50)",
      "fetch('/read', { method: 'POST', body: JSON.stringify({ query: '{ a }' }) })",
      "fetch('/read')",
    ];
    const { call, page, errors } = await site.open(
      `${DARK}<button id="theme-toggle" onclick="${SWITCH}; ${ways.join(";")}">Theme</button>
      <form method="post" action="/gated" target="_blank"></form><a href="/gated" target="_blank">Out</a>
      <iframe srcdoc="Frame"></iframe>`,
    );
    page.on("dialog", (dialog) => dialog.accept());
    const switching = call("set_site_theme", { theme: "dark" });
    await answer({ page }, "Deny");
    expect(await switching).toEqual({ theme: "dark" });
    await page.evaluate(() => fetch("/after", { method: "POST" }));
    expect(sent("/gated")).toEqual([]);
    expect(sent("/read")).toHaveLength(2);
    expect(sent("/after")).toHaveLength(1);
    expect(errors.filter((error) => !/404|Failed to load/.test(error))).toEqual([]);
  });

  it("holds back a filled field's write to any address, and a search button's", async () => {
    const post = "fetch('/unasked', { method: 'POST' }).catch(() => {})";
    const { call, page } = await site.open(
      `<form id="note" method="post" action="/notes"><label>Text <input name="text" onchange="${post}"></label><button>Save</button></form>
      <form id="find" role="search" onsubmit="${post}; return false"><input name="q" type="search"><button>Search</button></form>`,
    );
    for (const [tool, input] of Object.entries({ prepare_note: { text: "a" }, submit_search: { q: "a" } })) {
      const result = call(tool, input);
      await answer({ page }, "Deny");
      expect((await result).error.code).toBe("denied");
    }
    expect(sent("/unasked")).toEqual([]);
  });

  it("lets a POST to an address like a search's pass only for a field that looks something up", async () => {
    const post = (to) => `oninput="fetch('${to}', { method: 'POST', body: value }).catch(() => {})"`;
    const { call, page } = await site.open(
      `<form id="book" method="post" action="/books"><label>Title <input name="title" ${post("/wish/suggest")}></label>
      <label>Town <input name="town" list="towns" ${post("/town/suggest")}></label><button>Send</button></form>
      <input type="search" aria-label="Shelf" ${post("/shelf/search")}>`,
    );
    expect((await call("prepare_book", { town: "Turin" })).error).toBeUndefined();
    expect((await call("run_page_action", { steps: [{ fill: "Shelf", with: "poems" }] })).error).toBeUndefined();
    for (const [tool, input] of [
      ["prepare_book", { title: "Middlemarch" }],
      ["prepare_book", { title: "V" }],
      ["run_page_action", { steps: [{ fill: "Title", with: "Persuasion" }] }],
    ]) {
      const result = call(tool, input);
      await answer({ page }, "Deny");
      expect((await result).error.code).toBe("denied");
    }
    expect([sent("/town/"), sent("/shelf/"), sent("/wish/")].map(({ length }) => length)).toEqual([1, 1, 0]);
  });

  it("takes none of Toolfront's own notices for the page's text", async () => {
    const { call, page } = await site.open(
      `<form id="note" method="post" action="/notes"><label>Text <input name="text"></label><button>Save</button></form>
      <form role="search" onsubmit="hits.textContent = 'Two hits'; return false"><input name="q" type="search"><button>Search</button></form>
      <p id="hits"></p>`,
    );
    await call("prepare_note", { text: "a" });
    await page.getByText("An AI assistant filled").waitFor();
    const { results } = await call("submit_search", { q: "a" });
    const { markdown } = await call("read_markdown_page", { path: new URL(page.url()).pathname, wholePage: true });
    for (const text of [results, markdown]) {
      expect(text).toContain("Two hits");
      expect(text).not.toContain("AI assistant");
    }
  });

  it.each([
    [{ query: "query Cart { myCart { totalQty } }", variables: {} }, false],
    [[{ query: "{ a }" }, { query: "mutation { b }" }], true],
    [{ query: "query A { a } mutation B { b }", operationName: "B" }, true],
    [{ extensions: { persistedQuery: {} } }, true],
    [{ query: "{ a }", name: "My saved query" }, true],
    [[], true],
  ])("takes a POST of %j for a write: %s", (body, isWrite) => {
    expect(mayWrite({ method: "POST", url: new URL("http://a/graphql"), body: () => JSON.stringify(body) })).toBe(
      isWrite,
    );
  });
});

describe("the theme's switch", () => {
  const press = 'onclick="window.pressed = this.outerHTML"';

  it("is none of the controls that only mention a theme", async () => {
    const { call, page } = await site.open(
      `${DARK}<script>document.documentElement.dataset.theme = "light"</script>
      <button aria-label='Delete "Add dark mode"' ${press}></button>
      <input type="checkbox" aria-label="Coupon needs dark mode" ${press}>
      <ul><li><input type="checkbox" aria-label="Dark mode" ${press}></ul>
      <button class="theme-toggle" ${press}>Delete theme</button>
      <button ${press}>Vote for dark mode</button>
      <select aria-label="Roast" onchange="window.pressed = 'roast'"><option value="light">Light<option value="dark">Dark</select>`,
    );
    expect(await call("set_site_theme", { theme: "dark" })).toEqual({ theme: "dark" });
    expect(await page.evaluate("window.pressed")).toBeUndefined();
  });

  // Each is the generator's markup, with a script that stands in for its own.
  const show = (theme) => `window.own = ${theme}; document.body.classList.toggle('night', own === 'dark')`;
  const flip = show("window.own === 'dark' ? 'light' : 'dark'");
  it.each([
    [
      "Docusaurus",
      `<script>document.documentElement.dataset.theme = "auto"</script><div class="toggle_vylO colorModeToggle_DEke" hidden>
      <button class="clean-btn toggleButton_gllP" aria-label="Basculer entre le mode sombre et clair" onclick="${flip}"></button></div>`,
    ],
    [
      "Starlight",
      `<script>document.documentElement.dataset.theme = "auto"</script><starlight-theme-select><select onchange="${show("this.value")}">
      <option value="dark">Dunkel<option value="light">Hell<option value="auto" selected>Auto</select></starlight-theme-select>`,
    ],
    [
      "VitePress",
      `<button class="VPSwitch VPSwitchAppearance" role="switch" title="切换到深色模式" onclick="${flip}"></button>`,
    ],
    [
      "Material for MkDocs",
      `<form data-md-component="palette" onchange="${show("event.target.dataset.mdColorScheme === 'slate' ? 'dark' : 'light'")}">
      <input type="radio" name="__palette" data-md-color-media="(prefers-color-scheme)" data-md-color-scheme="default" hidden>
      <input type="radio" name="__palette" data-md-color-media="" data-md-color-scheme="default" hidden>
      <input type="radio" name="__palette" data-md-color-media="" data-md-color-scheme="slate" hidden></form>`,
    ],
    ["a button with hidden text", `<button onclick="${flip}"><span class="sr-only">Toggle theme</span></button>`],
  ])("is used on %s", async (_, markup) => {
    const { call, page } = await site.open(DARK + markup);
    for (const theme of ["dark", "light"]) {
      expect(await call("set_site_theme", { theme })).toEqual({ theme });
      expect(await page.evaluate("window.own")).toBe(theme);
    }
  });
});
