// Jobs on the pages in ../pages, which use each library's components in the way that it documents.
import { isDeepStrictEqual } from "node:util";
import { startPages } from "../pages/origin.js";
import { mentions } from "../words.js";

/** The origin got this, once, and nothing else. */
const received =
  (kind, body) =>
  ({ origin }) =>
    isDeepStrictEqual(origin.received, [{ kind, body }]);

const appOf = (library, jobs) => ({
  start: () => startPages(library, [...new Set(jobs.map(({ start }) => start))]),
  jobs: jobs.map((job) => ({ given: ({ origin }) => origin.received.splice(0), ...job })),
});

export const mui = appOf("mui", [
  {
    id: "mui-booking",
    ask: "Book the garden room for Sam on 14 March 2031, with a projector.",
    start: "/booking",
    async plan(agent) {
      await agent.fill({ name: "Sam", room: "Garden room", date: "2031-03-14", projector: true });
      await agent.press("Book");
    },
    changes: received("booking", { name: "Sam", room: 20, date: "2031-03-14", projector: true }),
  },
  {
    id: "mui-alert",
    ask: "Alert me to jobs within 35 km of Lisbon, and to remote ones.",
    start: "/alert",
    async plan(agent) {
      await agent.fill({ city: "Lisbon", distance: 35, remote: true });
      await agent.press("Create alert");
    },
    changes: received("alert", { city: "Lisbon", distance: 35, remote: true }),
  },
  {
    id: "mui-steps",
    ask: "Return order A-1042: it arrived damaged.",
    start: "/return",
    async plan(agent) {
      await agent.fill({ "order number": "A-1042" });
      await agent.press("Next");
      await agent.fill({ reason: "Arrived damaged" });
      await agent.press("Finish");
    },
    changes: received("return", { order: "A-1042", reason: "damaged" }),
  },
  {
    id: "mui-row-menu",
    ask: "Cancel my dental check.",
    start: "/appointments",
    async plan(agent) {
      await agent.press("Cancel appointment", { within: "Dental check" });
      await agent.confirm("Yes", "Cancel");
    },
    changes: received("cancellation", { title: "Dental check" }),
  },
]);

export const radix = appOf("radix", [
  {
    id: "radix-ticket",
    ask: "Tell support, urgently, that I was billed twice, and get me a copy.",
    start: "/support",
    async plan(agent) {
      await agent.fill({ topic: "Invoices", priority: "Urgent", message: "I was billed twice.", copy: true });
      await agent.press("Send");
    },
    changes: received("ticket", { topic: "invoices", priority: "urgent", message: "I was billed twice.", copy: "on" }),
  },
  {
    id: "radix-dialog",
    ask: "Change my delivery address to 7 Mill Lane, York.",
    start: "/delivery",
    async plan(agent) {
      await agent.press("Edit address");
      await agent.fill({ street: "7 Mill Lane", city: "York" });
      await agent.press("Save");
    },
    changes: received("address", { street: "7 Mill Lane", city: "York" }),
  },
  {
    id: "radix-switch",
    ask: "In my notifications, turn off the weekly digest.",
    start: "/preferences",
    async plan(agent) {
      await agent.press("Notifications");
      await agent.toggle("Weekly digest", false);
    },
    changes: received("preference", { digest: false }),
  },
  {
    id: "radix-card-menu",
    ask: "Archive the office move project.",
    start: "/projects",
    async plan(agent) {
      await agent.press("Archive", { within: "Office move" });
      await agent.confirm("Yes", "Archive");
    },
    changes: received("archive", { name: "Office move" }),
  },
]);

export const antd = appOf("antd", [
  {
    id: "antd-leave",
    ask: "Request five days of parental leave from 2 June 2031.",
    start: "/leave",
    async plan(agent) {
      await agent.fill({ "kind of leave": "Parental", "first day": "2031-06-02", "number of days": 5 });
      await agent.press("Submit");
    },
    changes: received("leave", { kind: "parental", from: "2031-06-02", days: 5 }),
  },
  {
    id: "antd-modal",
    ask: "Invite kim@example.test as an editor, in Design and Support.",
    start: "/team",
    async plan(agent) {
      await agent.press("Invite");
      await agent.fill({ email: "kim@example.test", role: "Editor", teams: ["Design", "Support"] });
      await agent.press("Send invitation");
    },
    changes: received("invitation", { email: "kim@example.test", role: "editor", teams: ["design", "support"] }),
  },
  {
    id: "antd-delete-row",
    ask: "Delete the team lunch from my expenses.",
    start: "/expenses",
    async plan(agent) {
      await agent.press("Delete", { within: "Team lunch" });
      await agent.confirm("Yes", "Delete");
    },
    changes: received("deletion", { title: "Team lunch" }),
  },
  {
    id: "antd-second-page",
    ask: "How much did I claim for the conference ticket?",
    start: "/expenses",
    async plan(agent) {
      await agent.press("Next page|right|2");
      return agent.read();
    },
    answers: mentions("Conference ticket 420"),
  },
]);
