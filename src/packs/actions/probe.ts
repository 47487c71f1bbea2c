import type { ActionRules } from "../../core/action-rules.ts";
import type { Probe } from "../../core/page-pack.ts";
import { CHROME, PRESSABLE, RUN_KEY } from "../../dom/actions/selectors.ts";
import { rootsUnder } from "../../dom/forms/roots.ts";

const SEARCH_FORM = "form:has([type=search],[name=q],[name=s]):not([method=post i])";
/** A wiki's edit link and a sign-out stand among the navigation, and show that there is work to do here. */
const APP_LINK = 'a:is([href*="=edit"],[href*=logout i],[href*=sign_out],[href*=signout i])';
/** A script's own controls show only by their cursor, which is costly to ask of every element. */
const MAX_ASKED = 200;
/** Once offered, the tools stay, so that they do not vanish behind a dialog or a spinner. */
let offeredOn: string | undefined;
let hasArrived = false;

export const probe: Probe<ActionRules> = {
  offers(_, { settings: { list = [] } }) {
    const selector = `:is(${PRESSABLE},[href*="action="],[hx-post],textarea,${list.flatMap((entry) => (entry.label ? entry.selector : []))})`;
    const hasControl = (root: ParentNode) =>
      [...root.querySelectorAll(selector)].some(
        (at) => !at.closest(`${CHROME},${SEARCH_FORM}`) && at.checkVisibility(),
      );
    if (
      offeredOn === location.pathname ||
      hasArrived ||
      document.querySelector(APP_LINK) ||
      hasControl(document) ||
      rootsUnder(document).some(hasControl) ||
      [...document.querySelectorAll(`:is(div,td):not(a *,:is(${CHROME}) *)`)]
        .slice(0, MAX_ASKED)
        .some((at) => getComputedStyle(at).cursor === "pointer")
    )
      offeredOn = location.pathname;
    return offeredOn === location.pathname;
  },
  discovers: () => {
    hasArrived ||= RUN_KEY in sessionStorage;
    return hasArrived;
  },
};
