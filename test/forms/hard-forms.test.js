import { beforeAll, describe, expect, test } from "vitest";
import { htmlPage } from "../support/files.js";
import { expectFormTools, startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

const MESSAGE = '<label>Message <textarea name="message"></textarea></label>';
const notice = ({ page }) => page.getByText("Nothing has been sent");

describe("forms as people build them", () => {
  test("in a frame, and with no <form>", async () => {
    site.routes["/framed"] = htmlPage(
      "Framed",
      `<form id="booking" method="post">${MESSAGE}<button>Book</button></form>`,
    );
    const tab = await site.open(`<iframe src="/framed" height="400"></iframe>
      <div><h2>Invite</h2><p><label>Email <input></label></p><p><button>Invite</button></p></div>
      <table><tr><td><input type="checkbox" aria-label="Done"><td><button>Edit</button></table>`);
    await expectFormTools(tab, ["prepare_booking", "prepare_invite"]);
    expect(await tab.call("prepare_invite", { email: "a@example.com" })).toMatchObject({
      filled: ["email"],
      buttons: [{ label: "Invite" }],
    });
    expect(await tab.call("prepare_booking", { message: "Two beds" })).toMatchObject({
      filled: ["message"],
      buttons: [{ label: "Book" }],
    });
    expect(await tab.page.frameLocator("iframe").locator("[data-toolfront-filled]").inputValue()).toBe("Two beds");
  });

  test("are named and described by what they are for", async () => {
    const row = (name) =>
      `<tr><td>${name}<td><form method="post" action="/cart"><input type="hidden" name="item" value="${name}"><input type="number" name="qty" aria-label="Quantity"><button>Update</button></form>`;
    const tab =
      await site.open(`<section><h2>Contact us</h2><form action="javascript:throw new Error('A React form was unexpectedly submitted.')">
      <input role="combobox" autocomplete="new-password" aria-label="Topic"><button>Send</button></form></section>
      <table>${row("Kettle")}${row("Teapot")}</table>
      <div><form id="reply" method="post">${MESSAGE}<button>Close Issue</button><button>Comment</button></form></div>`);
    await expectFormTools(tab, ["prepare_cart", "prepare_cart_2", "prepare_contact", "prepare_reply"]);
    expect((await tab.tool("prepare_cart_2")).description).toContain("Teapot");
    expect((await tab.tool("prepare_reply")).description).toContain('"Comment"');
  });

  test("name what only the visitor can fill, and fill an editor in front of a hidden field", async () => {
    const tab =
      await site.open(`<form id="apply" method="post"><p><label>Text</label><textarea name="text" hidden></textarea>
      <span contenteditable="true" style="display:block;height:60px" oninput="this.previousElementSibling.value = this.innerText"></span></p>
      <p><label>Office <input name="office" required readonly></label><input type="hidden" name="office_id"></p>
      <p><label>CV <input type="file" name="cv"></label></p><button>Apply</button></form>`);
    expect(await tab.call("prepare_apply", { text: "Hello" })).toMatchObject({
      filled: ["text"],
      leftToVisitor: ["office", "cv"],
    });
    expect(await tab.page.inputValue("textarea")).toBe("Hello");
  });

  test("a search names the visitor's other filters, and says that it was anonymous", async () => {
    site.routes["/found"] = (req, res) =>
      res.setHeader("content-type", "text/html").end(htmlPage("Found", `<p>${req.url}</p>`));
    const menu = (name, option) =>
      `<select name="${name}" aria-label="${name}"><option value="">Any<option>${option}</select>`;
    const tab = await site.open(
      `<form id="filter" action="/found">${menu("colour", "Red")}${menu("size", "L")}${menu("brand", "Acme")}<button>Filter</button></form>`,
    );
    await tab.page.selectOption("[name=colour]", "Red");
    const { filters, anonymous, note } = await tab.call("submit_filter", { size: "L" });
    expect([filters, anonymous, note]).toEqual([{ colour: ["Red"] }, true, expect.stringContaining("asVisitor")]);
  });
});

describe("the notice", () => {
  test("ends when a script sends the form on a click", async () => {
    const tab = await site.open(
      `<form id="contact">${MESSAGE}<button type="button" onclick="fetch('/x', { method: 'POST' })">Send</button></form>`,
    );
    await tab.call("prepare_contact", { message: "Hello" });
    await notice(tab).waitFor();
    await tab.page.getByText("Send", { exact: true }).click();
    expect(await notice(tab).count()).toBe(0);
  });

  test("offers to bring back the visitor's own text", async () => {
    const tab = await site.open(`<form id="contact" method="post">${MESSAGE}<button>Send</button></form>`);
    await tab.page.fill("textarea", "My own words");
    for (const message of ["One", "Two"]) await tab.call("prepare_contact", { message });
    await tab.page.getByRole("button", { name: "Undo" }).click();
    await expect.poll(() => tab.page.inputValue("textarea")).toBe("My own words");
  });

  test("takes the clicks on it, marks unticked and focused fields, and is dark on a dark site", async () => {
    const tab =
      await site.open(`<style>body{background:#111;color:#eee}</style><a href="/away" style="position:fixed;inset:0;z-index:-1"></a>
      <form id="extras" method="post">${MESSAGE}${["Bike", "Skis"].map((name) => `<label><input type="checkbox" name="kit" value="${name}" checked>${name}</label>`).join("")}<button>Send</button></form>`);
    await tab.page.focus("textarea");
    await tab.call("prepare_extras", { message: "Hello", kit: [] });
    const outlines = await tab.page
      .locator("textarea,input")
      .evaluateAll((all) => all.map((at) => getComputedStyle(at).outlineColor));
    expect(outlines).toEqual(Array(3).fill("rgb(124, 58, 237)"));
    expect(await notice(tab).evaluate((at) => getComputedStyle(at).color)).toBe("rgb(245, 243, 255)");
    await notice(tab).click();
    expect(tab.page.url()).not.toContain("away");
  });

  test("does not swallow a Send that comes during the fill", async () => {
    const tab = await site.open(
      `<form id="contact" method="post" onsubmit="window.wasSent = true; return false">${MESSAGE}<button>Send</button></form>`,
    );
    const { x, y } = await tab.page.getByText("Send").boundingBox();
    await tab.page.exposeFunction("onFilled", () => tab.page.mouse.click(x + 5, y + 5));
    await tab.page.evaluate(() => addEventListener("change", () => window.onFilled(), { once: true }));
    await tab.call("prepare_contact", { message: "Hello" });
    await expect.poll(() => tab.page.evaluate(() => window.wasSent)).toBe(true);
  });
});
