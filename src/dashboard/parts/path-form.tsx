import { decodePath } from "../../core/paths.ts";
import { onValues, type ScreenProps } from "../hooks.ts";

interface Props {
  screen: ScreenProps;
  button: string;
  isBusy?: boolean;
  onPath(path: string): void;
}

export const askedPath = ({ query, state }: ScreenProps): string => query.get("path") ?? new URL(state.home).pathname;

/** Keeps its path in the address, so that a reload finds it. */
export function PathForm({ screen, button, isBusy, onPath }: Props) {
  const submit = onValues((entered) => {
    const path = entered("path").trim();
    history.replaceState(null, "", `${location.hash.split("?")[0]}?${new URLSearchParams({ path })}`);
    onPath(path);
  });
  return (
    <form class="inline" onSubmit={submit}>
      <label>
        Page
        <input
          name="path"
          defaultValue={readable(askedPath(screen))}
          required
          spellcheck={false}
          autocapitalize="none"
        />
      </label>
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {button}
      </button>
    </form>
  );
}

/** Escapes of ASCII may carry meaning, and stay. */
const readable = (path: string) => path.replace(/(%[89a-f][\da-f])+/gi, decodePath);
