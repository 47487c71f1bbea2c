import { startSharedSite } from "../../support/shared-site.js";
import { replayed, sql } from "../replay.js";
import { mentions } from "../words.js";

const OWNER = "(select id from users where login='owner')";
const lists =
  (...ids) =>
  (answer) =>
    ids.every((id) => new RegExp(`\\b${id}\\b`).test(answer));

const jobs = {
  R1: { ask: "Which open issues are assigned to me, in all projects?", answers: lists(5, 10, 15, 20, 25, 30, 31) },
  R2: {
    ask: "Find the issue on the invoice's wrong total, and tell me the cause that was found.",
    answers: mentions("VAT rounded per line"),
  },
  R3: {
    ask: 'File a Bug in Webshop, "Cart icon missing", priority High, assigned to Omar, with a description.',
    changes: sql(
      "select tracker_id, priority_id, firstname, length(description) > 0 from issues join users on users.id = assigned_to_id where subject='Cart icon missing'",
      "1|3|Omar|1",
    ),
  },
  R4: {
    ask: 'Comment "Reproduced on 17.2" on "Login fails on Safari".',
    changes: sql("select count(*) from journals where journalized_id=11 and notes='Reproduced on 17.2'", "1"),
  },
  R5: {
    ask: 'Set "Checkout needs dark mode" to In Progress, 30% done.',
    changes: sql("select status_id, done_ratio from issues where id=5", "2|30"),
  },
  R6: {
    ask: "Log 1.5 hours of Development on the private issue on the salary export.",
    changes: sql("select hours, activity_id from time_entries where issue_id=31", "1.5|9"),
  },
  R7: {
    ask: "Close these three: #3, #8, #13.",
    changes: sql("select count(*) from issues where id in (3,8,13) and status_id=5", "3"),
  },
  R8: { ask: "Get the log attached to #19 and tell me the error code.", answers: mentions("E-4417") },
  R9: {
    ask: 'Add "Notify support" to the release checklist in Webshop\'s wiki.',
    changes: sql(
      "select count(*) from wiki_contents where text like '%Tag the release%Notify support%Ask Omar.%'",
      "1",
    ),
  },
  R10: {
    ask: 'List Webshop\'s open Bugs with "slow" in the subject by the issue filter, and watch the one on Search.',
    answers: lists(2, 7, 12, 17, 22, 27),
    changes: sql(`select watchable_id from watchers where watchable_id=7 and user_id=${OWNER}`, "7"),
  },
};

export const redmine = {
  start: (publicUrl) => startSharedSite("apps/redmine.sh", [], publicUrl),
  async signIn({ page }, user) {
    await page.goto("/login");
    await page.fill("#username", user);
    await page.fill("#password", `${user}-test-pass`);
    await page.click("#login-submit");
    await page.waitForURL("**/my/page");
  },
  jobs: replayed("redmine", "/", jobs),
};
