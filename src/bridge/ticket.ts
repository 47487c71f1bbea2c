import { TICKET_KEY } from "../core/recording.ts";

/** From the address as it was opened: a service worker may have answered it with the application, whose router moves on. */
export const ticketInAddress = (): string | undefined =>
  performance.getEntriesByType("navigation")[0]?.name.split(`#${TICKET_KEY}=`)[1];
