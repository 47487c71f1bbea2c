// Inside the bridge's budget.

/** What its markup declares to be for pressing. */
export const PRESSABLE = `button,summary,[onclick],[aria-haspopup],[aria-expanded],a[data-method],a[href="#"],a[href^="javascript:"],
input:is([type=submit],[type=button],[type=image],[type=checkbox],[type=radio]),
[role=button],[role=tab],[role^=menuitem],[role=option],[role=switch],[role=checkbox],[role=radio]`;

/** What surrounds every page of a site. */
export const CHROME = `nav:not(main *),search,[role=search],[role=banner],[role=contentinfo],
[role=navigation]:not(main *),:is(header,footer):not(main *,article *,section *,form *,dialog *,[role=dialog] *)`;

/** A run that led to a new page waits here. */
export const RUN_KEY = "toolfront-run-v1";
