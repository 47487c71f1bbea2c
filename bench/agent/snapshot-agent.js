// The agent that reads accessibility snapshots, at its best: it knows the way, and its own tools cost nothing.
import { holdsAnswer, isFilled } from "./checks.js";
import { Ledger } from "./ledger.js";

/** Sites that draw their search results by script add them one by one. */
const QUIET_MS = 1000;

async function untilStill(page) {
  await page.waitForLoadState("networkidle");
  for (let before, now = await page.content(); now !== before; now = await page.content()) {
    before = now;
    await page.waitForTimeout(QUIET_MS);
  }
}

async function fill(page, { form, fields }) {
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`${form} [name="${name}"]:visible`).first();
    await (typeof value === "boolean" ? field.setChecked(value) : field.fill(value));
  }
}

async function search(page, { form, fields }) {
  await fill(page, { form, fields });
  const box = page.locator(`${form} [name="${Object.keys(fields)[0]}"]:visible`).first();
  await Promise.all([page.waitForEvent("load"), box.press("Enter")]);
  await untilStill(page);
}

async function follow(page, address) {
  const links = await page.evaluate(() => [...document.links].map(({ href }) => href.split("#")[0]));
  const link = links.find((href) => href.toLowerCase().replace(/\?highlight=.*/, "") === address.toLowerCase());
  if (!link) throw new Error(`${page.url()} has no link to ${address}.`);
  await page.goto(link);
}

/** A step of `route` is a path that the open page links to, or a search in the site's own form. */
export async function snapshotAgent(page, origin, task) {
  const ledger = new Ledger();
  const look = async (action, input) => ledger.call(action, input, await page.locator("body").ariaSnapshot());
  await page.goto(origin + task.start);
  await look("snapshot", {});

  if (task.form && !task.answers) {
    // All fields in one call, and no second look.
    await fill(page, task);
    ledger.call("fill", task.fields, "");
    return { ...ledger, isSolved: await isFilled(page, task) };
  }
  const seesAnswer = async () => holdsAnswer(await page.locator("body").innerText(), task);
  for (const step of task.form ? [task] : task.route) {
    // An excerpt on the way may be enough.
    if (!task.form && (await seesAnswer())) break;
    await (step.form ? search(page, step) : follow(page, origin + step));
    await look(step.form ? "search" : "click", step.fields ?? step);
  }
  return { ...ledger, isSolved: await seesAnswer() };
}
