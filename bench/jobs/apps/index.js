import { actual } from "./actual.js";
import { dokuwiki } from "./dokuwiki.js";
import { evershop } from "./evershop.js";
import { gitea } from "./gitea.js";
import { redmine } from "./redmine.js";
import { roundcube } from "./roundcube.js";
import { tiddlywiki } from "./tiddlywiki.js";
import { antd, mui, radix } from "./ui-libraries.js";
import { wordpress } from "./wordpress.js";

/** Jobs on one application share its state, and none depends on another. */
export const APPS = { gitea, evershop, wordpress, dokuwiki, mui, radix, antd, redmine, roundcube, actual, tiddlywiki };
