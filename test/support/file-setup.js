import { afterAll } from "vitest";
import { stopAll } from "./teardown.js";

afterAll(stopAll);
