// The owner, who records a tool through the dashboard's screens alone, with a mouse and a keyboard.
import { setTimeout as sleep } from "node:timers/promises";

/** A person looks before they click. */
const LOOK_MS = 700;
const KEY_MS = 30;

function handsOn(page) {
  const ready = async (target) => {
    await sleep(LOOK_MS);
    await page.getByRole("button", { name: "Finish" }).waitFor();
    await target?.waitFor();
  };
  return {
    page,
    ready,
    click: (target) => ready(target).then(() => target.click()),
    choose: (target, label) =>
      ready(target)
        .then(() => target.click())
        .then(() => target.selectOption({ label })),
    type: (text) => ready().then(() => page.keyboard.type(text, { delay: KEY_MS })),
    key: (key) => ready().then(() => page.keyboard.press(key)),
  };
}

/** Saves the tool as the dashboard proposes it, but for its name and the tool's `edit`. Gives its JSON. */
export async function recordTool({ name, from, show, edit }, { context, dashboard, onScreen }) {
  const page = await context.newPage();
  await page.goto(dashboard);
  await page.getByRole("link", { name: "Record", exact: true }).click();
  await page.getByLabel("Page", { exact: true }).fill(from);
  const [site] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("button", { name: "Start recording" }).click(),
  ]);
  site.setDefaultTimeout(60_000);
  const owner = handsOn(site);
  await show(owner).finally(() => onScreen(site, "site"));
  await owner.ready();
  await sleep(LOOK_MS);
  await onScreen(site, "site");
  await site.getByRole("button", { name: "Finish" }).click();
  await site.getByText("Go back to the dashboard").waitFor();
  await site.close();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await Promise.resolve(edit?.(page)).finally(() => onScreen(page, "dashboard"));
  const json = await page.getByLabel("The tool as JSON").textContent();
  await page.getByRole("button", { name: "Save the tool" }).click();
  await page.getByText(`${name} is saved`).waitFor();
  await page.close();
  return JSON.parse(json)[name];
}
