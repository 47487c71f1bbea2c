import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startSharedSite } from "../../support/shared-site.js";
import { replayed, sql } from "../replay.js";
import { mentions } from "../words.js";

const beside = ({ origin }, path) => join(dirname(origin.database()), path);
const sent = (site) => (existsSync(beside(site, "sent.log")) ? readFileSync(beside(site, "sent.log"), "utf8") : "");

/** The names of a Maildir folder's files that hold `text`. A name ends in the message's flags. */
function mailsWith(site, folder, text) {
  const paths = ["cur", "new"].map((part) => beside(site, join("mail/owner", folder, part))).filter(existsSync);
  return paths.flatMap((path) =>
    readdirSync(path).filter((name) => readFileSync(join(path, name), "utf8").includes(text)),
  );
}

const jobs = {
  C1: { ask: "Which messages are unread?", answers: mentions("Lunch on Friday?", "Invoice 2291", "Server move") },
  C2: { ask: "Find the message on the offsite, and tell me the door code.", answers: mentions("5812") },
  C3: {
    ask: 'Write to omar@example.test, subject "Status", body "All green."',
    changes: (site) =>
      sent(site).split("All green.").length === 2 && /To: .*omar@example.test\s+Subject: Status/.test(sent(site)),
  },
  C4: {
    ask: 'Reply "Yes, at noon." to "Lunch on Friday?"',
    changes: (site) => /In-Reply-To.*Yes, at noon\./s.test(sent(site)),
  },
  C5: {
    ask: 'Delete the three "Weekly deals" newsletters.',
    changes: (site) =>
      mailsWith(site, ".Trash", "Weekly deals").length === 3 && mailsWith(site, ".Trash", "").length === 3,
  },
  C6: {
    ask: 'Move "Server move" to the folder Projects.',
    changes: (site) => mailsWith(site, ".Projects", "Server move").length === 1,
  },
  C7: {
    ask: 'Flag "Invoice 2291".',
    changes: (site) => mailsWith(site, "", "Invoice 2291").some((name) => /:2,\w*F/.test(name)),
  },
  C8: { ask: 'Get the file attached to "Invoice 2291" and tell me the amount.', answers: mentions("418.60") },
  C9: {
    ask: "Add the contact Nina Patel, nina@example.test.",
    changes: sql("select count(*) from contacts where del=0 and name='Nina Patel' and email='nina@example.test'", "1"),
  },
  C10: { ask: 'Set my signature to "Olive, Acme".', changes: sql("select signature from identities", "Olive, Acme") },
};

export const roundcube = {
  start: (publicUrl) => startSharedSite("apps/roundcube.sh", [], publicUrl),
  async signIn({ page }) {
    await page.goto("/");
    await page.fill("#rcmloginuser", "owner");
    await page.fill("#rcmloginpwd", "owner-test-pass");
    await page.click("#rcmloginsubmit");
    await page.waitForURL(/_task=mail/);
  },
  // The list's own refresh, and suggestions of addresses.
  onlyReads: (path) => /_action=(refresh|autocomplete)/.test(path),
  jobs: replayed("roundcube", "/", jobs),
};
