import { onValues } from "../hooks.ts";

interface Props {
  path: string;
  button: string;
  isBusy?: boolean;
  onPath(path: string): void;
}

export function PathForm({ path, button, isBusy, onPath }: Props) {
  return (
    <form class="inline" onSubmit={onValues((entered) => onPath(entered("path").trim()))}>
      <label>
        Page
        <input name="path" defaultValue={path} required spellcheck={false} autocapitalize="none" />
      </label>
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {button}
      </button>
    </form>
  );
}
