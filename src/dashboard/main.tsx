import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/data.css";
import "./styles/check.css";
import "./styles/record.css";
import { render } from "preact";
import { takeTokenFromLink } from "./api.ts";
import { App } from "./app.tsx";

takeTokenFromLink();
// Pasting the link into an open dashboard changes only the fragment.
addEventListener("hashchange", () => takeTokenFromLink() && location.reload());
render(<App />, document.getElementById("app") ?? document.body);
