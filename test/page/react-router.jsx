// A history-API router of the usual kind: it listens on its own links and for popstate, and renders later.
import { startTransition, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => addEventListener("popstate", () => setPath(location.pathname)), []);
  useEffect(() => {
    document.title = `App ${path}`;
  }, [path]);

  function follow(event) {
    event.preventDefault();
    history.pushState(null, "", event.currentTarget.href);
    startTransition(() => setPath(location.pathname));
  }

  return (
    <>
      <a href="/app/pricing" onClick={follow}>
        Pricing
      </a>
      <h2>{path}</h2>
      {path === "/app/pricing" && <iframe title="Calculator" srcDoc="Seats" />}
    </>
  );
}

createRoot(document.querySelector("#root")).render(<App />);
