import { setToken } from "../api.ts";
import { onValues } from "../hooks.ts";
import { Failure } from "../parts/basics.tsx";

export function SignIn({ wasRefused }: { wasRefused?: boolean }) {
  const submit = onValues((entered) => {
    setToken(entered("token"));
    location.reload();
  });
  return (
    <main class="alone">
      <form class="card fields" onSubmit={submit}>
        <h1 class="brand">
          <img src="icon.svg" alt="" width="26" height="26" /> Toolfront
        </h1>
        <p class="muted">
          Open the link that <code>toolfront serve</code> printed when it started, or paste it here.
        </p>
        <Failure message={wasRefused ? "That is not this server's token." : undefined} />
        <label>
          Link or token
          <input name="token" type="password" autocomplete="current-password" required />
        </label>
        <button type="submit" class="primary">
          Open the dashboard
        </button>
      </form>
    </main>
  );
}
