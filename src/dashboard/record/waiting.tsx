import { Loading } from "../parts/basics.tsx";

/** While the owner's other tab is at work. */
export function Waiting({ link, onCancel, children }: { link: string; onCancel(): void; children: string }) {
  return (
    <div class="fields">
      <Loading>{children}</Loading>
      <p class="muted">
        If no tab has opened,{" "}
        <a href={link} target="_blank" rel="noreferrer">
          open the site here
        </a>
        . The link works for an hour, so keep it to yourself.
      </p>
      <div class="actions">
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}
