import type { Probe } from "../../core/page-pack.ts";
import { FIELDS, rootsUnder } from "../../dom/forms/roots.ts";
import type { FormsOptions } from "./options.ts";

export const probe: Probe<FormsOptions> = {
  discovers({ settings: { list = [] } }, refresh) {
    // `:is()` skips a selector that the browser does not know.
    const hasForm = (root: ParentNode) =>
      root.querySelector(`:is(form,${FIELDS},${list.map(({ selector }) => selector)})`);
    return !!hasForm(document) || rootsUnder(document, refresh).some(hasForm);
  },
};
