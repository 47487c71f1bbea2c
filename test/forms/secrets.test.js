// A password that is beside the point is withheld alone. Any other secret keeps its whole form from tools.
import { parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { readPageForms } from "../../src/text/forms/parsed.ts";
import { form } from "./markup.js";
import { expectFormTools, startFormSite } from "./site.js";

const inputs = (...names) => names.map((name) => `<input name="${name}">`).join("");
const password = (more = "") => `<input type="password" name="secret" ${more}>`;
const ADDRESS = inputs("email", "name", "street", "town");

test.each([
  ["an editor with a password that is switched off", inputs("title") + password("hidden disabled"), undefined],
  ["one in a disabled fieldset", `${inputs("title")}<fieldset disabled>${password()}</fieldset>`, undefined],
  ["a guest checkout", ADDRESS + password('autocomplete="new-password"'), undefined],
  [
    "a short one that says so",
    `${inputs("email", "street")}<label>Password (optional) ${password()}</label>`,
    undefined,
  ],
  ["a sign-in", inputs("a") + password(), "password"],
  ["a sign-in to a database", inputs("server", "username", "db") + password(), "password"],
  ["the first step of a sign-in", inputs("email") + password("hidden disabled"), "password"],
  ["one in any language", inputs("a") + password('hidden disabled autocomplete="current-password"'), "password"],
  ["a change of password", password() + password(), "password"],
  ["one within a profile", ADDRESS + password() + password() + password(), "password"],
  ["a form that asks for the present one", ADDRESS + password('autocomplete="current-password"'), "password"],
  ["a form that requires one", ADDRESS + password("required"), "password"],
  ["a registration", `${ADDRESS}${password()}<button>Sign up</button>`, "password"],
  ["a checkout with a card", `${ADDRESS}<input autocomplete="cc-number" hidden disabled>`, "payment-card"],
])("%s", (_, inside, refusal) => {
  const [read] = readPageForms(parseDocument(form("a", inside)), new URL("https://example.com/page"));
  expect(read.refusal).toBe(refusal);
});

test("a guest checkout is filled but for its password, and the agent is told", async () => {
  const site = await startFormSite({ packs: { forms: { list: [{ selector: "form", declarative: true }] } } });
  const tab = await site.open(form("checkout", `${ADDRESS}<input name="new_password" value="CANARY">`));
  await expectFormTools(tab, ["prepare_checkout"]);
  const { description, inputSchema } = await tab.tool("prepare_checkout");
  expect(description).toContain("password field is left to the visitor");
  expect(Object.keys(inputSchema.properties)).toEqual(["email", "name", "street", "town"]);
  const result = await tab.call("prepare_checkout", { town: "Oslo" });
  expect(result).toMatchObject({ filled: ["town"], leftToVisitor: ["new_password"] });
  expect(JSON.stringify(result)).not.toContain("CANARY");
  expect((await tab.call("prepare_checkout", { new_password: "x" })).error.code).toBe("invalid_input");

  const pressing = tab.call("run_page_action", { id: result.buttons[0].id });
  const prompt = tab.page.locator("[data-toolfront-confirm]");
  await prompt.getByText("Oslo").waitFor();
  expect(await prompt.getByText("CANARY").count()).toBe(0);
  await prompt.getByRole("button", { name: "Deny" }).click();
  await pressing;
});
