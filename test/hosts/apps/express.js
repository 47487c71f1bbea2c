import express from "express";
import { toolfront } from "toolfront/express";

const app = express().use(express.json(), toolfront(), express.static("public"));
const server = app.listen(0, "127.0.0.1", () => console.log(`port ${server.address().port}`));
