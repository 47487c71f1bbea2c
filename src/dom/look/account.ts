// Signs that another person may now be signed in. Every tab of the site watches for them while one relies on it.
import { hash32 } from "../../core/hash.ts";
import { storedIn } from "../storage.ts";
import { ACCOUNT_KEY } from "../visit.ts";

/** What a page tells of who is signed in. */
export interface Face {
  /** Hashes of the account's name, by the place where it stood. */
  names: Record<string, number>;
  asksToSignIn: boolean;
  offersSignOut: boolean;
}

/** Finds the elements of a live or a parsed page. */
export type Finder = (selector: string) => { text: string; beside: string; href?: string }[];

interface Account extends Face {
  /** New for each account. */
  mark: string;
  /** New after each Stop. */
  round: number;
  since: number;
}

/** After this long the visitor is asked again, and until then nothing needs watching. */
const MAX_AGE_MS = 24 * 3600_000;
const MAX_LABEL_CHARS = 60;

const SIGN_OUT =
  /\b(log|sign)[-_ ]?(out|off)\b|userlogout|abmelden|ausloggen|d[ée]conne(xion|cter)|cerrar[-_ ]?sesi[oó]n|^(esci|sair)$|uitloggen|выйти|ログアウト|로그아웃|退出登录|登出/i;
const SIGNED_IN_AS =
  /(?:(?:signed|logged) in as|angemeldet als|connecté en tant que|conectado como|\b(?:hello|hi|howdy|welcome(?: back)?),)[\s:]*([^\s,.!|]+)/i;
/** Where platforms and common habit put the account's name. */
const NAME_PLACES = {
  GitHub: "meta[name=user-login],meta[name=current-user]",
  MediaWiki: "#pt-userpage",
  Redmine: "#loggedas",
  WordPress: "#wp-admin-bar-my-account .display-name",
  usual:
    ":is(header,nav,[role=banner],[role=navigation]):not(main *,article *) :is(.username,.user-name,.current-user,.account-name,#username,#user,#account)",
};
const SIGN_IN_FIELD =
  "input[type=password]:not([autocomplete=new-password]):not(form:has(input[type=password] ~ input[type=password]) *)";

const stored = storedIn<Account>("localStorage", ACCOUNT_KEY);
let lastShown: string | undefined;
const listeners = new Set<() => void>();

export function faceOf(find: Finder): Face {
  const signOut = find("a,button").find(({ text, href = "" }) => isSignOut(text, href));
  const greetings = find("header,nav,[role=banner],body>p,body>div>p").map(({ text }) => SIGNED_IN_AS.exec(text)?.[1]);
  const names = {
    ...Object.fromEntries(Object.entries(NAME_PLACES).map(([place, selector]) => [place, find(selector)[0]?.text])),
    greeting: greetings.find(Boolean),
    // Counts of messages and items stand there too.
    signOut: `${signOut?.text.replace(SIGN_OUT, "") ?? ""}${signOut?.beside ?? ""}`.replace(/\b\d+\b/g, ""),
  };
  const hashes = Object.entries(names).flatMap(([place, text = ""]) => {
    const name = text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
    return name && name.length <= MAX_LABEL_CHARS ? [[place, hash32(name)]] : [];
  });
  return {
    names: Object.fromEntries(hashes),
    offersSignOut: !!signOut,
    asksToSignIn: !signOut && find(SIGN_IN_FIELD).length > 0,
  };
}

export const isSignInAddress = ({ pathname, search }: URL): boolean =>
  /log[-_]?(in|on)|sign[-_]?in|sessions?\/new/i.test(pathname + search);

const isSignOut = (label: string, href: string) =>
  (label.length <= MAX_LABEL_CHARS && SIGN_OUT.test(label.trim())) || SIGN_OUT.test(href.replace(/-[a-z]+-.*/, ""));

export const liveFace = () =>
  faceOf((selector) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.localName !== "input" || element.checkVisibility())
      .map((element) => ({
        text: element.getAttribute("content") ?? element.textContent,
        href: element.getAttribute("href") ?? undefined,
        get beside() {
          return [...(element.parentNode?.childNodes ?? [])].map((node) => (node as Text).data ?? "").join("");
        },
      })),
  );

function save(account: Account | undefined): void {
  stored.set(account);
  for (const listener of listeners) listener();
}

export function currentAccount(): Account | undefined {
  const account = stored.get();
  return account && Date.now() - account.since < MAX_AGE_MS ? account : undefined;
}

/** The account that is signed in now, which is watched from here on. */
export function watchedAccount(): Account {
  lookAtOpenPage();
  const account = currentAccount() ?? { ...liveFace(), mark: `${Math.random()}`, round: 0, since: Date.now() };
  lastShown = JSON.stringify(liveFace());
  save(account);
  watchAccount();
  return account;
}

export const noteAccountChange = (): void => save(undefined);

export function noteStop(): void {
  const account = currentAccount();
  save(account && { ...account, round: account.round + 1 });
}

export function noteFace({ names, asksToSignIn }: Face): void {
  const account = currentAccount();
  if (!account) return;
  const isOther = Object.entries(names).some(([place, name]) => (account.names[place] ?? name) !== name);
  if (isOther || (asksToSignIn && !account.asksToSignIn)) noteAccountChange();
  else if (Object.keys(names).some((place) => !(place in account.names)))
    save({ ...account, names: { ...names, ...account.names } });
}

/** A page that was drawn before the account was noted may still show the one before. */
export function lookAtOpenPage(): void {
  const since = currentAccount()?.since;
  if (!since) return void stored.set(undefined);
  const face = liveFace();
  const shown = JSON.stringify(face);
  if (performance.timeOrigin > since || (lastShown && shown !== lastShown)) noteFace(face);
  lastShown = shown;
}

function onUse(event: Event): void {
  const target = (event.composedPath() as Element[]).find((at) => at.matches?.("a,button,input,form,[role=menuitem]"));
  const isForm = event.type === "submit";
  if (!target || isForm !== (target.localName === "form")) return;
  const attribute = (name: string) => Element.prototype.getAttribute.call(target, name) ?? "";
  const label = isForm ? "" : target.textContent || attribute("aria-label") || attribute("value");
  const signsIn = isForm && target.querySelector(SIGN_IN_FIELD);
  if (signsIn || isSignOut(label, attribute("href") || attribute("action"))) noteAccountChange();
}

let isWatching = false;

/** `onChange` hears of each change, from this tab or another. */
export function watchAccount(onChange?: () => void): void {
  if (onChange) listeners.add(onChange);
  if (isWatching) return;
  isWatching = true;
  const tell = () => {
    for (const listener of listeners) listener();
  };
  // A page from the back/forward cache has missed what happened meanwhile.
  for (const type of ["storage", "pageshow"]) addEventListener(type, tell);
  for (const type of ["click", "submit"]) addEventListener(type, onUse, true);
  window.navigation?.addEventListener("navigate", ({ destination }) => {
    const { pathname, search } = new URL(destination.url);
    if (isSignOut("", pathname + search)) noteAccountChange();
  });
}
