// Page text can carry orders aimed at the agent, so the visitor decides whether it may look around as them.
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { pathMatcher } from "../../core/paths.ts";
import { storedIn } from "../storage.ts";
import { inPageLanguage } from "../ui.ts";
import { currentAccount, lookAtOpenPage, noteStop, watchAccount, watchedAccount } from "./account.ts";
import { showLeaveNotice } from "./notice.ts";
import { WORDING } from "./wording.ts";

/** A tab that this one opens inherits it. It holds while the account's mark and round, which tabs share, are the same. */
const given = storedIn<string>("sessionStorage", "toolfront-leave-v1");
let asking: Promise<void> | undefined;

const tokenOf = (account = currentAccount()) => account && `${account.mark} ${account.round}`;

/** Names the leave in force, so that a slow read can tell whether it has ended. */
export function leaveInForce(): string | undefined {
  const token = given.get();
  return token && token === tokenOf() ? token : undefined;
}

/** Returns a function that names the leave which was in force now, or has been given since. */
export function followLeave(): () => string | undefined {
  const [before, inForce] = [given.get(), hasLeave()];
  return () => (inForce || given.get() !== before ? given.get() : undefined);
}

export function hasLeave(): boolean {
  if (given.get()) lookAtOpenPage();
  return !!leaveInForce();
}

/** Whether this tab has ever had leave, so that the agent may know private text. */
export const hasHadLeave = (): boolean => !!given.get();

/** By the owner's list or, where there is none, by the visitor's leave. */
export const readsAsVisitor = (url: URL, ownersList: string[] | undefined): boolean =>
  ownersList ? pathMatcher(ownersList)(url) : hasLeave();

let onChange = () => {};

function updateNotice(): void {
  showLeaveNotice(!!leaveInForce(), noteStop);
}

function changed(): void {
  updateNotice();
  onChange();
}

/** Runs as pages load and change. `refresh` hears when the leave is given or ends. */
export function watchLeave(refresh = onChange): void {
  onChange = refresh;
  watchAccount(changed);
  lookAtOpenPage();
  updateNotice();
}

async function ask({ confirm }: PageContext): Promise<void> {
  const { question, meaning } = inPageLanguage(WORDING);
  await confirm({ kind: "read", title: question, description: meaning });
  given.set(tokenOf(watchedAccount()));
  watchLeave();
  onChange();
}

/** Resolves once `url` may be read as the visitor; throws a ToolError otherwise. */
export async function getLeave(url: URL, context: PageContext): Promise<void> {
  if (readsAsVisitor(url, context.ownersList)) return;
  if (context.ownersList) {
    throw new ToolError(
      "not_allowed",
      "The site's owner lists the pages that are read as the visitor, and this is not one. Leave out asVisitor, or ask the visitor to open it.",
    );
  }
  // Reads made together share one question.
  asking ??= ask(context).finally(() => (asking = undefined));
  await asking;
}
