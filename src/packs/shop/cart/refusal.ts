import { ToolError } from "../../../core/errors.ts";
import type { Reaction } from "../../../dom/actions/reaction.ts";

/** For a change that the cart does not show. */
export function refusal({
  messages,
  failure,
  isStillWriting,
}: Pick<Reaction, "messages" | "failure" | "isStillWriting">): ToolError {
  if (failure === 0 || isStillWriting)
    return new ToolError(
      "unavailable",
      "The shop has not answered, and may have made the change. Call {tool:get_cart} before you try again.",
    );
  const reason =
    messages.length > 0 ? `It says: ${messages.join(" ")}` : `It gave no reason${failure ? ` (HTTP ${failure})` : ""}.`;
  return new ToolError("refused", `The shop did not make the change. ${reason}`);
}
