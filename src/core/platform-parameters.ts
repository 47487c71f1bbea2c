// Query parameters that single platforms have their own names for. They are in lower case, without `-` and `_`.

/** They select what the server does. */
export const PLATFORM_DISPATCHERS = [
  "do", // DokuWiki
  "wcajax", // WooCommerce
];

/** They name a part of the application, and at times what to do there. */
export const PLATFORM_AREAS = [
  "task", // Joomla, Roundcube
];

/** They carry a forgery token. */
export const PLATFORM_TOKENS = [
  "sectok", // DokuWiki
  "sesskey", // Moodle
  "authenticitytoken", // Ruby on Rails
];

/** They carry a lasting key to the visitor's account. */
export const PLATFORM_ACCOUNT_KEYS = [
  "privatetoken", // GitLab
  "userapikey", // Discourse
  "wltoken", // MediaWiki
];

/** They show an old revision, or a page with a form set up for writing. */
export const PLATFORM_UNPUBLISHED = [
  "rev2", // DokuWiki
  "oldid", // MediaWiki
  "replytocom", // WordPress
];

/** They carry the whole path for a router, as in `?route=account/logout`. */
export const PLATFORM_ROUTES = [
  "route", // OpenCart
  "r", // Yii
  "title", // MediaWiki
  "controller", // PrestaShop
  "mode", // phpBB
];

/** They are named like a verb, and do nothing. These are spelt as they are sent. */
export const PLATFORM_PLUMBING = [
  "_unlock", // Roundcube
];
