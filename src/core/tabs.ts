/** Each tab says here that it has opened a page, which is what follows a sign-in or a sign-out. */
export const TABS_CHANNEL = "toolfront-tabs";
