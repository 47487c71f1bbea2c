import { createRoot } from "react-dom/client";

export const send = (kind, body) =>
  fetch(`/api/${kind}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

/** Draws the page that the address names. */
export function mount(pages) {
  const Page = pages[location.pathname] ?? (() => <h1>Acme</h1>);
  createRoot(document.getElementById("root")).render(<Page />);
}
