import { expect } from "vitest";
import { openTab } from "../support/browser.js";

export async function openDashboard(link, options) {
  const tab = await openTab(link, options);
  const { page } = tab;
  const switchOf = (name) => page.getByRole("switch", { name, exact: true });
  return {
    ...tab,
    switchOf,
    open: (name) => page.getByRole("navigation").getByRole("link", { name }).click(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    sees: (text) => expect.poll(() => page.locator("main").innerText()).toMatch(text),
    /** With the keyboard. */
    async flip(name) {
      const before = await switchOf(name).getAttribute("aria-checked");
      await switchOf(name).press("Space");
      await expect.poll(() => switchOf(name).getAttribute("aria-checked")).not.toBe(before);
    },
  };
}
