import { beforeAll, describe, expect, it } from "vitest";
import { loadOf, newWords } from "../../src/dom/gate/carried.ts";
import { startOrigin } from "../support/http.js";
import { startApp } from "./app.js";

let app;
beforeAll(async () => {
  app = await startApp();
});

const note = (attributes = "", more = "") => `<form id="note" method="post" action="@/submit" ${attributes}>
  <label>Title <input name="title"></label><label>Text <textarea name="text"></textarea></label>${more}<button>Save</button></form>`;
const POST = "fetch('@/save', { method: 'POST', body: new URLSearchParams(new FormData(note)) }).catch(() => {})";
const menu = (onclick) =>
  `<button aria-haspopup="menu" onclick="list.hidden = false; ${onclick}">More</button>
  <div id="list" role="menu" hidden><button role="menuitem">Rename</button></div>`;
const bodies = (tab) => tab.writes().map(({ body }) => body);

describe("the page's own requests", () => {
  it("pass while the agent opens a menu: the visitor's autosave and a heartbeat", async () => {
    const tab = await app.open(`${note('oninput="dirty = true"')}${menu("opened = true")}<script>
      var dirty, opened;
      setInterval(() => { if (dirty && opened) { dirty = false; ${POST} } }, 20);
      setInterval(() => opened && fetch("@/beat", { method: "POST" }), 100)</script>`);
    await tab.page.getByLabel("Text").pressSequentially("my draft");
    expect(await tab.press("More")).toMatchObject({ status: "done", actions: [{ label: "Rename" }] });
    expect(tab.writes("save").map(({ body }) => body)).toEqual(["title=&text=my+draft"]);
    expect(tab.writes("beat").length).toBeGreaterThan(0);
  });

  it("include a count of the click that goes to another site, unless it holds the agent's text", async () => {
    const counter = await startOrigin((_, res) => res.end());
    const count = (what) => `navigator.sendBeacon('${counter.url}/' + ${what}, ${what})`;
    const tab = await app.open(menu(count("'click'")) + note(`onchange="${count("note.elements.title.value")}"`));
    expect((await tab.press("More")).status).toBe("done");
    const filling = tab.call("prepare_note", { title: "Secret" });
    expect(await tab.answer("Deny")).toContain(counter.url);
    await filling;
    expect(counter.requests.map(({ url }) => url).filter((url) => url !== "/")).toEqual(["/click"]);
  });
});

describe("a save queue that waits for its request", () => {
  const QUEUE = `${note('oninput="save()" onsubmit="save(); return false"')}<script>
    let busy = false;
    var events = [];
    function save() {
      if (busy) return;
      busy = true;
      const xhr = new XMLHttpRequest();
      xhr.onreadystatechange = () => { if (xhr.readyState === 4) busy = false };
      for (const type of ["error", "load", "loadend"]) xhr.addEventListener(type, () => events.push(type + xhr.status));
      xhr.open("POST", "@/save");
      xhr.send(new URLSearchParams(new FormData(note)));
    }</script>`;

  it("saves after Allow", async () => {
    const tab = await app.open(QUEUE);
    const filling = tab.call("prepare_note", { title: "Milk" });
    expect(await tab.answer("Allow")).toMatch(/Title\s+Milk.*POST \/page-\d+\/save/s);
    expect((await filling).note).toMatch(/The page sent POST \S+, which the visitor allowed/);
    const saving = tab.press("Save");
    await tab.answer("Allow");
    expect((await saving).status).toBe("done");
    expect(bodies(tab)).toEqual(["title=Milk&text=", "title=Milk&text="]);
  });

  it("sees a lost connection after Deny, and goes on to save the visitor's own edits", async () => {
    const tab = await app.open(QUEUE);
    const filling = tab.call("prepare_note", { title: "Milk" });
    await tab.answer("Deny");
    expect(await filling).toMatchObject({
      isError: true,
      error: { code: "denied", message: expect.stringMatching(/taken back/) },
    });
    expect((await tab.page.evaluate("events")).slice(0, 2)).toEqual(["error0", "loadend0"]);
    expect([await tab.page.getByLabel("Title").inputValue(), bodies(tab)]).toEqual(["", []]);
    await tab.page.getByLabel("Text").press("x");
    await expect.poll(() => bodies(tab)).toEqual(["title=&text=x"]);
  });
});

describe("a fill", () => {
  it.each(["Allow", "Deny"])("leaves a form that locks itself sendable after %s", async (answer) => {
    const lock = `send.disabled = this.disabled = true; ${POST}.then(() => send.disabled = this.disabled = false)`;
    const tab = await app.open(`<form id="note" method="post" action="@/submit"><label>Country <select name="country"
      onchange="${lock}"><option>Italy<option>Japan</select></label><label>City <input name="city"></label><button id="send">Go on</button></form>`);
    const filling = tab.call("prepare_note", { country: "Japan" });
    await tab.answer(answer);
    await filling;
    await tab.page.getByRole("button", { name: "Go on" }).click();
    await expect
      .poll(() => tab.writes("submit")[0]?.body)
      .toBe(`country=${answer === "Allow" ? "Japan" : "Italy"}&city=`);
    expect(tab.writes("save")).toHaveLength(answer === "Allow" ? 1 : 0);
  });

  it.each([
    ["a timer", `setTimeout(() => ${POST}, 1500)`],
    ["the page's own clock", "window.dirty = Date.now()"],
  ])("is not saved later by %s until the visitor allows it, and the agent is told", async (_, oninput) => {
    const tab = await app.open(`${note(`oninput="${oninput}"`)}
      <script>setInterval(() => { if (Date.now() - window.dirty > 1500) { dirty = undefined; ${POST} } }, 50)</script>`);
    expect((await tab.call("prepare_note", { title: "Milk" })).note).toContain("Nothing was sent");
    await tab.prompt.waitFor();
    expect(bodies(tab)).toEqual([]);
    await tab.answer("Allow");
    await expect.poll(() => bodies(tab)).toEqual(["title=Milk&text="]);
    expect((await tab.call("list_page_actions")).meanwhile).toMatch(/tried to send POST .* The visitor allowed it/);
  });

  it.each([
    ["a beacon", "navigator.sendBeacon('@/save', new Blob([JSON.stringify({ words: note.elements.title.value })]))"],
    ["a request", "fetch(new Request('@/save', { method: 'POST', keepalive: true, body: new FormData(note) }))"],
  ])("is not saved by %s as the page goes", async (_, save) => {
    const tab = await app.open(
      `${note()}<script>addEventListener("pagehide", () => { ${save}; navigator.sendBeacon("@/bye") })</script>`,
    );
    await tab.call("prepare_note", { title: "Milk" });
    await tab.page.goto(app.url);
    await expect.poll(() => tab.writes("bye")).toHaveLength(1);
    expect(tab.writes("save")).toEqual([]);
    expect((await tab.call("read_markdown_page", { path: "/" })).meanwhile).toContain("It was not sent");
  });

  it("says what happened with a preview by POST", async () => {
    const tab = await app.open(note(`onchange="fetch('@/preview', { method: 'POST' })"`));
    const filling = tab.call("prepare_note", { title: "Milk" });
    await tab.answer("Allow");
    const { note: told, filled } = await filling;
    expect([filled, told]).toEqual([["title"], expect.stringContaining(`sent POST ${tab.path}/preview`)]);
    expect(told).not.toMatch(/by itself|Nothing was sent/);
  });

  it("becomes the visitor's once they edit it or send it", async () => {
    const tab = await app.open(`${note('oninput="dirty = event.isTrusted"')}<button onclick="${POST}">Keep</button>
      <script>var dirty; setInterval(() => { if (dirty) { dirty = false; ${POST} } }, 50)</script>`);
    await tab.call("prepare_note", { title: "Milk" });
    await tab.page.getByLabel("Title").press("End");
    await tab.page.getByLabel("Title").press("y");
    await expect.poll(() => bodies(tab)).toEqual(["title=Milky&text="]);
    await tab.call("prepare_note", { text: "Two litres" });
    await tab.page.getByRole("button", { name: "Keep" }).click();
    await expect.poll(() => bodies(tab).at(-1)).toBe("title=Milky&text=Two+litres");
  });

  it("is not sent along with the visitor's typing, which is saved after Deny", async () => {
    const tab = await app.open(
      note(`oninput="clearTimeout(window.t); if (note.elements.text.value) t = setTimeout(() => ${POST}, 900)"`),
    );
    await tab.call("prepare_note", { title: "Milk" });
    await tab.page.getByLabel("Text").fill("my own words");
    await tab.answer("Deny");
    await expect.poll(() => bodies(tab)).toEqual(["title=&text=my+own+words"]);
  });

  it("is shown by the prompt for a button outside its form, which then needs no other", async () => {
    const tab = await app.open(`${note()}<div><button onclick="${POST}">Send</button></div>`);
    await tab.call("prepare_note", { title: "Milk" });
    const sending = tab.press("Send");
    expect(await tab.answer("Allow")).toMatch(/Title\s+Milk/);
    expect([(await sending).status, bodies(tab)]).toEqual(["done", ["title=Milk&text="]]);
  });

  it("is undone whole: a menu, a date, a tick and radios that had no choice", async () => {
    const tab = await app.open(
      note(
        "",
        `<label>Size <select name="size"><option value="">Choose<option>S<option>L</select></label>
      <label>Room <select name="room"><option value="">Choose<option>A<option>B</select></label>
      <label>Day <input name="day" type="date"></label><label><input type="checkbox" name="gift"> Gift</label>
      <fieldset><legend>Post</legend><label><input type="radio" name="post" value="a"> Air</label><label><input type="radio" name="post" value="b"> Sea</label></fieldset>`,
      ),
    );
    await tab.page.getByLabel("Size").selectOption("S");
    await tab.page.getByLabel("Day").fill("2031-03-09");
    const state = () => tab.page.evaluate("String(new URLSearchParams(new FormData(note)))");
    const before = await state();
    await tab.call("prepare_note", { size: "L", room: "B", day: "2031-04-01", gift: true, post: "Sea" });
    await tab.call("prepare_note", { title: "Milk", day: "2031-05-01" });
    await tab.page.getByRole("button", { name: "Undo" }).click();
    await expect.poll(state).toBe(before);
    await expect.poll(() => tab.page.locator("[data-toolfront-filled]").count()).toBe(0);
  });
});

describe("what an opener sets off", () => {
  const write = "fetch('@/save', { method: 'POST' }).catch(() => {})";
  const WAYS = {
    "at once": write,
    "a late timer": `setTimeout(() => ${write}, 2000)`,
    "an animation frame": `requestAnimationFrame(() => requestAnimationFrame(() => ${write}))`,
    "a reply": `fetch('/').then((reply) => reply.text()).then(() => ${write})`,
    "an XHR's reply": `const x = new XMLHttpRequest(); x.onload = () => ${write}; x.open('GET', '/'); x.send()`,
    "a channel": `const c = new MessageChannel(); c.port1.onmessage = () => ${write}; c.port2.postMessage(0)`,
    "a message": `window.onmessage = () => ${write}; window.postMessage(0)`,
    "the browser's database": `indexedDB.open('a').onsuccess = () => ${write}`,
    "a frame": `frames[0].${write}`,
    "a beacon": "navigator.sendBeacon('@/save')",
    "a form": "note.submit()",
    "the page's own question": `if (confirm('Sure?')) ${write}`,
  };

  it.each(Object.keys(WAYS))("waits for Allow, and goes once: %s", async (way) => {
    const tab = await app.open(`${menu(WAYS[way])}${note()}<iframe srcdoc="Frame"></iframe>`);
    tab.page.on("dialog", (dialog) => dialog.accept());
    const pressing = tab.press("More");
    await tab.prompt.waitFor();
    expect(tab.writes()).toEqual([]);
    expect(await tab.answer("Allow")).toContain("More");
    expect((await pressing).error).toBeUndefined();
    await expect.poll(() => tab.writes()).toHaveLength(1);
  });

  it("stays unsent after Deny, however often the page retries", async () => {
    const tab = await app.open(`${menu("again()")}<p id="own">Text</p>
      <script>const again = () => fetch("@/save", { method: "POST" }).catch(() => setTimeout(again, 50))</script>`);
    const pressing = tab.press("More");
    await tab.answer("Deny");
    expect((await pressing).error.code).toBe("denied");
    await tab.page.locator("#own").click();
    await tab.idle(300);
    expect([tab.writes(), await tab.prompt.count()]).toEqual([[], 0]);
  });
});

it.each([
  ["text=Caf%C3%A9+au+lait%2C+please", true],
  ['{"note":{"body":"<p>Caf\\u00e9 au\\nlait, please</p>"}}', true],
  [`data=${encodeURIComponent('{"a":"Café au lait, please"}')}`, true],
  ["text=Caf%C3%A9+noir", false],
])("finds a value in %s: %s", (body, isCarried) => {
  const load = loadOf({ url: new URL("http://a/"), body: () => body });
  expect(load.hasWords(newWords("Old. Café au lait, please", "Old."))).toBe(isCarried);
});

it.each([
  ["issue%5Bsubject%5D=a", true],
  ['{"issue":{"subject":"a"}}', true],
  ["the_subject=a&b=subject", false],
])("finds a field in %s: %s", (body, isCarried) => {
  expect(loadOf({ url: new URL("http://a/"), body: () => body }).hasField("issue[subject]")).toBe(isCarried);
});
