import { beforeAll, describe, expect, it } from "vitest";
import { html, LEAVE_NOTICE, startApp } from "./app.js";

let app;
beforeAll(async () => {
  app = await startApp({ "/own": html("<p>Yours.</p>") });
});

const GIVE = `<button onclick="fetch('@/give', { method: 'POST' })">Give</button>`;

/** A tab whose clock the test moves, with a press that waits for the visitor. */
async function waitingPress(body = GIVE) {
  const tab = await app.open(body);
  await tab.page.clock.install();
  const [{ id }] = (await tab.call("list_page_actions")).actions;
  const press = () => tab.call("run_page_action", { id });
  const first = press();
  await tab.prompt.waitFor();
  await tab.page.clock.fastForward(25_000);
  expect(await first).toMatchObject({
    isError: true,
    error: { code: "waiting", message: expect.stringMatching(/visitor is deciding/) },
  });
  return { ...tab, press };
}

describe("a call that waits for the visitor", () => {
  it("is joined by its repeats, and acts once", async () => {
    const tab = await waitingPress();
    const repeats = [tab.press(), tab.press()];
    await tab.answer("Allow");
    expect(await Promise.all(repeats)).toMatchObject([{ status: "done" }, { status: "done" }]);
    expect([tab.writes().length, await tab.prompt.count()]).toEqual([1, 0]);
  });

  it("keeps an answer given in between, across a page load, and returns it once", async () => {
    app.routes["/given"] = html("<p>Thanks.</p><button>More</button>");
    const tab = await waitingPress('<form method="post" action="/given"><button>Give</button></form>');
    await tab.answer("Allow");
    await tab.page.waitForURL("**/given");
    expect((await tab.press()).status).toBe("loading");
    expect((await tab.press()).error.code).toBe("stale");
    expect(app.log.filter(({ url }) => url === "/given")).toHaveLength(1);
  });

  it("keeps no read's outcome for another page", async () => {
    const tab = await app.open(GIVE);
    tab.call("read_markdown_page", { path: "/own", asVisitor: true });
    await tab.prompt.waitFor();
    await tab.page.goto(app.url);
    const reading = tab.call("read_markdown_page", { path: "/own", asVisitor: true });
    await tab.answer("Allow");
    expect((await reading).markdown).toContain("Yours.");
  });

  it("is a new request two minutes after its outcome", async () => {
    const tab = await waitingPress();
    await tab.answer("Deny");
    await tab.page.clock.fastForward(121_000);
    const again = tab.press();
    await tab.answer("Allow");
    expect((await again).status).toBe("done");
  });

  it("stays when another tab opens, and says why it goes when the account changes", async () => {
    const tab = await app.open(GIVE);
    const pressing = tab.press("Give");
    await tab.prompt.waitFor();
    const other = await tab.context.newPage();
    await other.goto(app.url, { waitUntil: "networkidle" });
    await tab.idle(300);
    expect(await tab.prompt.count()).toBe(1);
    await other.goto(`${app.url}/signin`);
    expect((await pressing).error.code).toBe("stale");
    await tab.page.getByText("no longer applies").waitFor();
  });
});

it.each(["Enter", "Space"])("%s on Allow acts once, pressed twice or held", async (key) => {
  const tab = await app.open(GIVE);
  const pressing = tab.press("Give");
  await tab.prompt.getByRole("button", { name: "Allow" }).focus();
  for (let i = 0; i < 2; i++) await tab.page.keyboard.press(key);
  for (let i = 0; i < 4; i++) await tab.page.keyboard.down(key);
  await tab.page.keyboard.up(key);
  await pressing;
  expect(tab.writes()).toHaveLength(1);
});

describe("the list of tools", () => {
  const FORM = '<form id="note" method="post"><label>Text <input name="text"></label><button>Save</button></form>';
  function countChanges() {
    window.lists = [];
    const note = () => {
      const names = `${[...(window.frozenTools?.keys() ?? [])]}`;
      if (names && names !== window.lists.at(-1)) window.lists.push(names);
    };
    setInterval(note);
  }

  it("comes whole, and changes at most 8 times on a frozen modelContext", async () => {
    const tab = await app.open(`<div id="place">${FORM}</div>`, { host: "frozen", initScript: countChanges });
    await tab.tool("prepare_note");
    expect(await tab.page.evaluate("lists")).toHaveLength(1);
    for (const name of "ant bee cow dog eel fox gnu hen ibis jay".split(" ")) {
      await tab.page.evaluate((markup) => (place.innerHTML = markup), FORM.replace("note", name));
      await tab.idle(400);
    }
    expect((await tab.page.evaluate("lists")).length).toBeLessThanOrEqual(8);
    expect((await tab.page.evaluate("lists")).length).toBeGreaterThan(4);
  });
});

describe("on a phone", () => {
  async function expectApart(first, second) {
    const overlaps = async () => {
      const [a, b] = [await first.boundingBox(), await second.boundingBox()];
      return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    };
    await expect.poll(overlaps).toBe(false);
  }
  const FILLER = '<p style="height:900px">Text</p>';

  it.each([
    [320, ""],
    [320, FILLER],
    [375, FILLER],
  ])("the notice with Undo leaves the field and the button free at %i px", async (width, before) => {
    const form =
      '<form id="note" method="post"><label>Text <input name="text" value="Old"></label><button>Save</button></form>';
    const tab = await app.open(before + form + before, { viewport: { width, height: 568 } });
    await tab.call("prepare_note", { text: "New" });
    await tab.page.getByText("It replaced text").waitFor();
    const notice = tab.page.locator("[popover]:has(button)");
    for (const needed of ["input", "form button"]) await expectApart(notice, tab.page.locator(needed));
    expect((await notice.boundingBox()).height).toBeLessThan(120);
  });

  it("the leave's notice leaves the last link free", async () => {
    const tab = await app.open(`${FILLER}<a href="/">The last link</a>`, { viewport: { width: 320, height: 568 } });
    const reading = tab.call("read_markdown_page", { path: "/own", asVisitor: true });
    await tab.answer("Allow");
    await reading;
    await tab.page.evaluate("scrollTo(0, 9999)");
    await expectApart(tab.page.locator(LEAVE_NOTICE), tab.page.getByRole("link"));
  });

  it.each([0, 290, 560])("a prompt in landscape leaves its button free, %i px from the left", async (left) => {
    const tab = await app.open(`<div style="margin-left:${left}px">${GIVE}</div>`, {
      viewport: { width: 667, height: 320 },
    });
    const pressing = tab.press("Give");
    await tab.prompt.waitFor();
    await expectApart(tab.prompt, tab.page.locator("body button"));
    await tab.answer("Deny");
    await pressing;
  });
});
