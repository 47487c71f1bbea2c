export const probe = {
  offers: (tool) => tool !== "show_tide_table" || !!document.querySelector("#tides"),
};
