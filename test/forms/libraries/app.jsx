import { useState } from "react";
import { createRoot } from "react-dom/client";

/** Draws `Fields`, and keeps the application's own state in `window.state`. */
export function mount(Fields, start) {
  function App() {
    const [state, setState] = useState(start);
    window.state = state;
    return <Fields state={state} set={(key, value) => setState((earlier) => ({ ...earlier, [key]: value }))} />;
  }
  createRoot(document.querySelector("#app")).render(<App />);
}

export function send(event) {
  event?.preventDefault?.();
  fetch("/sent", { method: "POST", body: JSON.stringify(window.state) });
}

export const CITIES = ["Lisbon", "London", "Oslo", "Rome"];

/** As a server would answer: late, and only for what was typed. */
export const findCities = (query) =>
  new Promise((resolve) => {
    const found = CITIES.filter((city) => query && city.toLowerCase().includes(query.toLowerCase()));
    setTimeout(resolve, 300, found);
  });
