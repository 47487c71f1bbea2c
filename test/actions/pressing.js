import { expect } from "vitest";

export const prompt = ({ page }) => page.locator("[data-toolfront-confirm] dialog");
export const answer = ({ page }, name) => page.getByRole("button", { name, exact: true }).click({ noWaitAfter: true });

export async function listed(tab, query) {
  return (await tab.call("list_page_actions", { query })).actions;
}

export const labels = async (tab, query) => (await listed(tab, query)).map(({ label }) => label);

export async function idOf(tab, label, context = "") {
  const found = (await listed(tab, label)).find(
    (action) => action.label === label && (action.context ?? "").includes(context),
  );
  return found?.id ?? expect.fail(`No ${label} among ${await labels(tab)}`);
}

/** Starts a press, and waits for its prompt. */
export async function asked(tab, id) {
  const result = tab.call("run_page_action", { id });
  await prompt(tab).waitFor();
  return { result };
}

export async function allowed(tab, id) {
  const { result } = await asked(tab, id);
  await answer(tab, "Allow");
  return result;
}
