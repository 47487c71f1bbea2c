// Query parameters that single platforms have their own names for. They are in lower case, without `-` and `_`.

/** They select what the server does. */
export const PLATFORM_DISPATCHERS = [
  "do", // DokuWiki
  "task", // Joomla
  "wcajax", // WooCommerce
];

/** They carry a forgery token. */
export const PLATFORM_TOKENS = [
  "sectok", // DokuWiki
  "sesskey", // Moodle
  "authenticitytoken", // Ruby on Rails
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
