import "@selectize/selectize";
import Choices from "choices.js";
import $ from "jquery";
import TomSelect from "tom-select";
import "@selectize/selectize/dist/css/selectize.css";
import "choices.js/public/assets/styles/choices.css";
import "tom-select/dist/css/tom-select.css";

const MENUS = {
  "/choices": (select) => new Choices(select, { removeItemButton: true }),
  "/selectize": (select) => $(select).selectize(),
  "/tom-select": (select) => new TomSelect(select),
};
const towns = Array.from({ length: 120 }, (_, i) => `<option>Town ${100 + i}`).join("");
const field = (name, options, multiple = "") =>
  `<div><label for="${name}">${name}</label><select id="${name}" name="${name}" ${multiple}>${options}</select></div>`;

document.querySelector("#app").innerHTML = `<form id="order" method="post" action="/sent">
  ${field("colour", "<option>Red<option>Green")}
  ${field("town", towns)}
  ${field("shirts", "<option selected>S<option>M<option>L", "multiple")}
  ${field("coats", "<option>S<option selected>M<option selected>L", "multiple")}
  <button>Order</button></form>`;
for (const select of document.querySelectorAll("select")) MENUS[location.pathname](select);
