import { answer, prompt } from "../actions/pressing.js";

/** `meanwhile` gets the prompt's text, on one line. */
export async function answered(tab, name, input, button = "Allow", meanwhile = () => {}) {
  const result = tab.call(name, input);
  const early = await Promise.race([prompt(tab).waitFor(), result]);
  if (early) throw new Error(`No prompt came before ${JSON.stringify(early)}`);
  await meanwhile((await prompt(tab).innerText()).replace(/\s+/g, " "));
  await answer(tab, button);
  return result;
}

/** A call that ends in a page load. */
export async function loading(tab, call) {
  const loaded = tab.page.waitForEvent("load");
  const result = await call();
  await loaded;
  return result;
}
