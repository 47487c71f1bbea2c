import type { Form } from "./form.ts";

/** Forms read on one page. */
export const MAX_FORMS = 100;
/** A listing has one form for each product, which would crowd out every other tool. */
const MAX_LOOKALIKES = 5;

/** The first of each set of equal forms. */
export function distinctForms<F extends Form<unknown>>(forms: F[]): F[] {
  const subjects = new Map<string, Set<string>>();
  return forms.filter(({ shape, subject }) => {
    const seen = subjects.get(shape) ?? new Set();
    if (seen.has(subject) || seen.size === MAX_LOOKALIKES) return false;
    subjects.set(shape, seen.add(subject));
    return true;
  });
}
