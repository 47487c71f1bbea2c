// What a form is for. The patterns see lower-case words without accents, as `wordsOf` gives them.
import { looksLikeWrite } from "../../core/action-urls.ts";
import type { Field } from "./fields.ts";
import { wordsOf } from "./markup.ts";
import type { Purpose } from "./naming.ts";

export type Secret = "password" | "payment-card" | "one-time-code";

const SECRETS: [Secret, RegExp][] = [
  ["password", /pass ?(word|wd|phrase)|\bpwd\b|webauthn|passwort|mot de passe|contrasena|パスワード|密码|密碼/],
  [
    "payment-card",
    /\bcc ?(num|csc|exp|name|type)|(credit|debit|payment) ?card|card ?(num|no\b|holder|code|expir)|\bcv[vc]2?\b|carta di credito|numero (della |di )?carta|numero de (la )?(tarjeta|carte)|numero do cartao|номер карты|kartennummer|カード番号|卡号|卡號/,
  ],
  [
    "one-time-code",
    /one ?time ?(code|pin)|\b(t?otp|2fa|mfa)\b|(verification|security|sms|auth[a-z]*|recovery) ?code|codice di verifica|(認証|確認)コード|ワンタイム|验证码|驗證碼/,
  ],
];

const ACCOUNT =
  /\b(log ?(in|on|out)|sign ?(in|out)|(resend|lost|forgot|reset) ?(pwd|password)|profile|admin(?! (ajax|post))|(create|delete|close|edit) ?account|account (settings|details|delete)|accedi|anmelden|connexion)(form)?\b|ログイン|登录|登入/;
/** Whole segments only: `/profile/sam` is a public page, and `/login-tips` an article. */
const ACCOUNT_PATH =
  /\/((my-?)?account|log-?in|sign-?in|(user|me)\/settings|profile)(\/(edit|edit-account|details|settings))?(\.php|\/)?$/i;
const REGISTRATION = /regist|sign ?up|注册|註冊/;
const ACCOUNT_NAME = /\b(user\w*|login|e ?mail|account|identifier|benutzer\w*|usuario|utente|identifiant)\b/;
const USER_NAME = /^(user ?(name|login|id)?|login)$/;

const SEARCH =
  /(?<!re)search|\b(find|cerca|ricerca|suchen?|recherche|rechercher|buscar|busqueda)\b|検索|搜索|搜尋|查询|查詢/;
const FILTER = /filt(er|r)|facet|\b(sort|sorting|ordering|order ?by|refine|ordina)\b|絞り込|並び替|筛选|篩選|排序/;
const QUERY_KEY = /^(q|s|query|search|keywords?|keys|search (query|term|text))$/;
const FILTER_KEY = /\b(sort|order ?by|filter|cat|category|tags?|year|month|brand|price|per page)\b/;
/** On a button, these outweigh any sign of a search: "Save this search". */
const WRITES =
  /\b(save|send|subscribe|join|add|create|delete|remove|vote|buy|book|order(?! by)|pay|post|register|request|notify|salva|invia|iscriviti|aggiungi|elimina|prenota)\b|保存|送信|登録|削除|发送|订阅|删除|添加/;
const PERSONAL_TYPES = /^(textarea|email|tel|file)$/;

/** `naming` is all that names a control: its type, `autocomplete`, name, id and label. */
export const secretIn = (naming: string): Secret | undefined =>
  SECRETS.find(([, pattern]) => pattern.test(wordsOf(naming)))?.[0];

export const namesAccount = (naming: string): boolean => ACCOUNT_NAME.test(wordsOf(naming));

const isTick = ({ type }: Field<unknown>) => type === "checkbox" || type === "radio";
export const isTyped = (field: Field<unknown>): boolean => !isTick(field) && field.type !== "select";

export const buttonWrites = (label: string): boolean => WRITES.test(wordsOf(label));

export interface Evidence {
  /** How the form's own attributes and accessible name call it. */
  identity: string;
  classes: string;
  /** The path it goes to, where it names one, and the values that select what the server does. */
  route: string;
  button: string;
  fields: Field<unknown>[];
  types: string[];
  /** It says `method` or `action`. A script's form says neither, and may send anything. */
  isAddressed: boolean;
  /** Where it leads with only its hidden fields, if that is on this site. */
  query?: URL;
  isGet: boolean;
  hasSecret: boolean;
  hasButton: boolean;
  /** It has no `<form>`. */
  isGroup: boolean;
  /** It has a tick for each row of a list. */
  selectsRows: boolean;
}

export function isAccountForm({ identity, route, button, fields, hasSecret }: Evidence): boolean {
  const words = wordsOf(`${identity} ${route} ${button}`);
  const makesAccount = hasSecret || fields.some(({ key }) => USER_NAME.test(wordsOf(key)));
  return ACCOUNT.test(words) || (REGISTRATION.test(words) && makesAccount) || (hasSecret && !!secretIn(words));
}

export const isAccountPage = (pathname: string, dispatched: string): boolean =>
  ACCOUNT_PATH.test(pathname) || ACCOUNT.test(wordsOf(dispatched));

const typedIn = <F extends Field<unknown>>(fields: F[]) =>
  fields.filter(({ type }) => type === "text" || type === "search");

const isQueryBox = ({ type, key, label }: Field<unknown>, typed: unknown[]) =>
  type === "search" || QUERY_KEY.test(wordsOf(key)) || (typed.length === 1 && SEARCH.test(wordsOf(label)));

/** The field of a search form that takes the words to search for. */
export function queryBoxOf<F extends Field<unknown>>(fields: F[]): F | undefined {
  const typed = typedIn(fields);
  return typed.find((field) => isQueryBox(field, typed) || fields.length === 1);
}

/** GET alone proves nothing: it is also the method of every form that a script sends by POST. */
export function purposeOf(evidence: Evidence): Purpose {
  const { identity, classes, route, button, fields, types, isAddressed, query, hasSecret } = evidence;
  const writes = hasSecret || buttonWrites(button) || types.some((type) => PERSONAL_TYPES.test(type));
  if (!query || writes || looksLikeWrite(query)) return "other";
  // Utility classes such as `filter` and `backdrop-filter` are about looks.
  const named = classes.split(/\s+/).filter((name) => /search|^filters?[-_]?form|ordering/i.test(name));
  const says = wordsOf(`${identity} ${named} ${button} ${route}`);
  const keys = fields.map(({ key }) => wordsOf(key));
  const typed = typedIn(fields);
  const hasQueryBox = typed.some((field) => isQueryBox(field, typed));
  if (FILTER.test(says)) return "filter";
  if (SEARCH.test(says)) return "search";
  // A script's form that asks for more than a query may only be using a search box to pick something.
  if (hasQueryBox && (isAddressed || typed.length === 1)) return "search";
  return isAddressed && keys.some((key) => FILTER_KEY.test(key)) ? "filter" : "other";
}

/** Whether a tool for it would cost every agent tokens, and do no job. */
export function helpsNobody(evidence: Evidence, purpose: Purpose): boolean {
  const { fields, isGet, hasButton, isGroup, selectsRows } = evidence;
  const typed = fields.filter(isTyped);
  // A search box that posts may not be sent unasked, so its tool would never bring a hit.
  if (typed.length > 0)
    return (
      !isGet && typed.length === 1 && typed.some((box) => isQueryBox(box, typed)) && purposeOf(evidence) === "search"
    );
  const isAllTicks = fields.every(isTick);
  // A switch that happens to stand near the site's search button.
  if (purpose !== "other") return purpose === "search" && isGroup && isAllTicks;
  // With no button, a switch or a menu acts by itself, and there is nothing to prepare.
  return selectsRows || (!hasButton && (isAllTicks || fields.length === 1));
}
