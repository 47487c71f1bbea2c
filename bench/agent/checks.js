/** Letters and digits only, without link targets, so that Markdown and a page's own text compare alike. */
const words = (text) =>
  text
    .replace(/\]\([^\s()]*\)/g, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** Whether the text has any of the task's answers. */
export function holdsAnswer(text, { answers }) {
  const read = words(text);
  return answers.some((answer) => read.includes(words(answer)));
}

/** Whether each field of the page's form holds its value. */
export async function isFilled(page, { form, fields }) {
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`${form} [name="${name}"]`).first();
    if ((await (typeof value === "boolean" ? field.isChecked() : field.inputValue())) !== value) return false;
  }
  return true;
}
