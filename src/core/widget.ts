/** The element that holds Toolfront's notices and prompts. Whatever reads or presses the site's page skips it. */
export const WIDGET_TAG = "toolfront-ui";
