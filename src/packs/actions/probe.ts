import type { ActionRules } from "../../core/action-rules.ts";
import type { Probe } from "../../core/page-pack.ts";
import { CHROME, PRESS_KEY, PRESSABLE } from "../../dom/actions/selectors.ts";
import { rootsUnder } from "../../dom/forms/roots.ts";

const SEARCH_FORM = "form:has([type=search],[name=q],[name=s]):not([method=post i])";
/** Wikis keep it among their navigation, and only a press opens it. */
const EDIT_LINK = 'a[href*="=edit"]';
/** Once offered, the tools stay, so that they do not vanish behind a dialog or a spinner. */
let offeredOn: string | undefined;
let hasArrived = false;

export const probe: Probe<ActionRules> = {
  offers(_, { settings: { list = [] } }) {
    const selector = `:is(${PRESSABLE},[href*="action="],[hx-post],${list.flatMap((entry) => (entry.label ? entry.selector : []))})`;
    const hasControl = (root: ParentNode) =>
      [...root.querySelectorAll(selector)].some(
        (at) => !at.closest(`${CHROME},${SEARCH_FORM}`) && at.checkVisibility(),
      );
    if (
      offeredOn === location.pathname ||
      hasArrived ||
      document.querySelector(EDIT_LINK) ||
      hasControl(document) ||
      rootsUnder(document).some(hasControl)
    )
      offeredOn = location.pathname;
    return offeredOn === location.pathname;
  },
  discovers: () => {
    hasArrived ||= PRESS_KEY in sessionStorage;
    return hasArrived;
  },
};
