// How much of the open page an agent may see. One that it opened itself is compared with an anonymous copy.

import type { Document } from "domhandler";
import type { PageContext } from "../../core/page-pack.ts";
import { visit } from "../visit.ts";
import { liveFace } from "./account.ts";
import { getLeave, readsAsVisitor } from "./leave.ts";

/** What a stranger gets at the open page's address. */
export interface PublicPart {
  /** Absent where a stranger gets no such page, or only its index entry. */
  copy?: Document;
  /** Whether a stranger gets every word of this text. */
  holds(text: string): boolean;
  /** The open page shows text that the stranger's does not. */
  hasMore: boolean;
  /** The stranger's page is another one: a sign-in, a refusal, or a shell that scripts fill. */
  isClosed: boolean;
}

export const MORE_NOTE =
  "The visitor sees more here than a stranger does. To ask them for it, call read_markdown_page with asVisitor: true.";

export const seesAll = (ownersList: string[] | undefined): boolean =>
  !visit.isLed || readsAsVisitor(new URL(location.href), ownersList);

/** Undefined where the agent may see all. It asks for leave if the page is no stranger's, or `isEnough` says no. */
export async function sightOf(
  context: PageContext,
  isEnough: (part: PublicPart) => boolean = () => true,
): Promise<PublicPart | undefined> {
  if (seesAll(context.ownersList)) return undefined;
  const part = await (await import("./compare.ts")).publicPart(context);
  if (!part.isClosed && isEnough(part)) return part;
  await getLeave(new URL(location.href), context);
  return undefined;
}

/** For a tool that acts. A visitor who is plainly signed in has other controls than a stranger, so they are asked. */
export const sightToAct = (context: PageContext): Promise<PublicPart | undefined> =>
  sightOf(context, ({ hasMore }) => !hasMore || !!context.ownersList || !liveFace().offersSignOut);
