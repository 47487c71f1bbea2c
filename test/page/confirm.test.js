import axe from "axe-core";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { visiblePieces } from "../../src/bridge/confirm-visible.ts";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const STRICT_CSP = "default-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'";
const ROUGH_CSS = `html{font-size:2px;direction:rtl} body{overflow:hidden}
  html>:not(body),dialog,button{display:none!important;opacity:0!important;visibility:hidden!important}
  *{color:transparent!important;font-size:1px!important;pointer-events:none!important;text-transform:uppercase!important}`;

const send_note = {
  title: "Send a note",
  description: "Sends a note to the shop.",
  inputSchema: { properties: { text: { type: "string", title: "Your note" }, copies: { default: 1 }, extra: {} } },
  http: { method: "POST", path: "/notes" },
};

let origin;
let site;
beforeAll(async () => {
  origin = await startOrigin({
    "/": htmlPage("Home", '<input aria-label="Name">'),
    "/strict": (_, res) =>
      res
        .writeHead(200, { "content-type": "text/html", "content-security-policy": STRICT_CSP })
        .end(htmlPage("Strict", "<dialog>Cookies?</dialog>", '<link rel="stylesheet" href="/rough.css">')),
    "/rough.css": (_, res) => res.writeHead(200, { "content-type": "text/css" }).end(ROUGH_CSS),
    "/notes": (_, res) => res.writeHead(204).end(),
  });
  site = await serve(origin.url, { config: { polyfill: true, packs: { custom: { tools: { send_note } } } } });
});

async function visit(path = "/", options) {
  const tab = await openTab(site.url + path, options);
  origin.requests.length = 0;
  return {
    ...tab,
    prompt: tab.page.locator("[data-toolfront-confirm] dialog"),
    button: (name) => tab.page.getByRole("button", { name, exact: true }),
    send: (input, signal) => tab.call("send_note", input, signal),
    writes: () => origin.requests.filter(({ method }) => method === "POST").length,
  };
}

describe("the confirmation prompt", () => {
  it.each(["native", "polyfill", "frozen"])("shows what goes where, and sends it on Allow (%s)", async (host) => {
    const { send, prompt, button, writes } = await visit("/", { host });
    const result = send({ text: "<img src=x> to \u202emoc.live", extra: { tags: ["a\u200b"] } });
    await prompt.waitFor();
    expect(await prompt.locator("dt").allTextContents()).toEqual(["Your note", "copies", "extra"]);
    expect(await prompt.locator("dd").allTextContents()).toEqual([
      "<img src=x> to U+202Emoc.live",
      "1",
      '{\n  "tags": [\n    "aU+200B"\n  ]\n}',
    ]);
    expect(await prompt.textContent()).toMatch(/Send a note.*POST \/notes/s);
    expect(writes()).toBe(0);
    await button("Allow").click();
    expect(await result).toEqual({ status: 204 });
    expect([writes(), await prompt.count()]).toEqual([1, 0]);
  });

  it("takes no scripted event, and no typing, for an answer", async () => {
    const { send, prompt, page, button, writes } = await visit();
    await page.getByLabel("Name").focus();
    const result = send({ text: "Hi" });
    await button("Allow").click({ trial: true });
    await page.keyboard.type(" y\n");
    await button("Allow").evaluate((allow) => {
      allow.click();
      allow.dispatchEvent(new PointerEvent("click", { bubbles: true, detail: 1 }));
      allow.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      const label = Object.assign(document.createElement("label"), { htmlFor: allow.id });
      allow.after(label);
      label.click();
    });
    expect(await prompt.isVisible()).toBe(true);
    await prompt.evaluate((dialog) => dialog.close("allow"));
    expect((await result).error.code).toBe("denied");
    expect(writes()).toBe(0);
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Name");
  });

  it("works by keyboard, and passes axe in light and dark", async () => {
    const { send, prompt, page } = await visit();
    const refused = send({ text: "Hi\u200b" });
    await prompt.locator("#allow:not([aria-disabled])").waitFor();
    await page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(async () => (await window.axe.run("[data-toolfront-confirm]")).violations)).toEqual(
        [],
      );
    }
    await page.keyboard.press("Escape");
    expect((await refused).error.code).toBe("denied");

    const allowed = send({ text: "Hi" });
    await prompt.waitFor();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await allowed).toEqual({ status: 204 });
  });

  it("stays usable on a phone, under a strict CSP, rough styles and the page's own modal", async () => {
    const { send, prompt, page, button, errors } = await visit("/strict", { viewport: { width: 320, height: 560 } });
    await page.evaluate(() => document.querySelector("dialog").showModal());
    const text = `${"long ".repeat(4000)}${"x".repeat(500)} end`;
    const result = send({ text });
    await prompt.getByText("Scroll to see everything.").waitFor();
    expect(await prompt.locator("dd").first().textContent()).toBe(text);
    const looks = await button("Allow").evaluate((allow) => {
      const { fontSize, color, textTransform, direction } = getComputedStyle(allow);
      const { right, bottom } = allow.getBoundingClientRect();
      return { fontSize, color, textTransform, direction, fits: right <= innerWidth && bottom <= innerHeight };
    });
    expect(looks).toEqual({
      fontSize: "15px",
      color: "rgb(255, 255, 255)",
      textTransform: "none",
      direction: "ltr",
      fits: true,
    });
    await button("Allow").click();
    expect(await result).toEqual({ status: 204 });
    expect(errors).toEqual([]);
  });

  it("speaks the page's language", async () => {
    const { send, page, button } = await visit();
    const denyIn = { "it-IT": "Rifiuta", ja: "拒否", zh_CN: "拒绝", "zh-TW": "拒絕", fi: "Deny", "": "Deny" };
    for (const [lang, deny] of Object.entries(denyIn)) {
      await page.evaluate((tag) => document.documentElement.setAttribute("lang", tag), lang);
      const result = send({});
      await button(deny).click();
      expect((await result).error.code).toBe("denied");
    }
  });

  it("asks one thing at a time, ignores a stray click, and gives up in time", async () => {
    const { send, tool, prompt, page, button, writes } = await visit();
    await tool("send_note");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(600_000);
    const first = send({ text: "first" });
    await prompt.waitFor();
    const waiting = Array.from({ length: 10 }, (_, i) => send({ text: `later ${i}` }));
    expect((await Promise.race(waiting)).error.code).toBe("rate_limited");
    await button("Allow").click({ force: true });
    expect(await prompt.locator("dd").allTextContents()).toEqual(["first", "1"]);

    await page.clock.fastForward(120_000);
    await Promise.all([first, ...waiting]);
    expect((await send({ text: "first" })).error.code).toBe("timeout");
    await prompt.getByText("later").waitFor();
    const repeat = send({ text: "later 3" });
    await page.evaluate(() => history.pushState(null, "", "/elsewhere"));
    await page.clock.runFor(300);
    expect((await repeat).error.code).toBe("cancelled");
    expect((await send({ text: "x".repeat(200_001) })).error.code).toBe("too_large");
    expect(writes()).toBe(0);
  });

  it("goes away when the agent cancels or the page removes it", async () => {
    const { send, prompt, page, writes } = await visit();
    const agent = new AbortController();
    const cancelled = send({ text: "Hi" }, agent.signal);
    await prompt.waitFor();
    agent.abort();
    await cancelled;
    await prompt.waitFor({ state: "detached" });

    const removed = send({ text: "Hi" });
    await prompt.waitFor();
    await page.locator("[data-toolfront-confirm]").evaluate((host) => host.remove());
    expect((await removed).error.code).toBe("cancelled");
    expect(writes()).toBe(0);
  });
});

describe("text in the prompt", () => {
  const shown = (text) => visiblePieces(text).map(({ text, isCode }) => (isCode ? `[${text}]` : text));

  it.each([
    ["שלום 👩‍👩‍👧 ❤️ 語\n\n\tok", "שלום 👩‍👩‍👧 ❤️ 語\n\n\tok"],
    ["ok\u{e0068}\u{e0069}", "ok[U+E0068 U+E0069]"],
    ["😀\ufe01\u3164\ud800", "😀[U+FE01 U+3164 U+D800]"],
    [`Hello${"\n".repeat(90)}and more`, "Hello[U+000A×90]and more"],
  ])("spells out what would not show (%#)", (text, expected) => expect(shown(text).join("")).toBe(expected));

  it("loses no character, and leaves no bidi control in place", () => {
    const unit = fc.oneof(
      fc.string({ unit: "binary", maxLength: 1 }),
      fc.constantFrom("\n\n", " ", "\u202e", "\u2066"),
    );
    const decode = (codes) =>
      codes.replace(/U\+(\w+)(?:×(\d+))? ?/g, (_, hex, n) => String.fromCodePoint(Number(`0x${hex}`)).repeat(n ?? 1));
    const property = fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      const pieces = visiblePieces(text);
      expect(pieces.map((piece) => (piece.isCode ? decode(piece.text) : piece.text)).join("")).toBe(text);
      expect(pieces.map((piece) => piece.text).join("")).not.toMatch(/\p{Bidi_Control}/u);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
