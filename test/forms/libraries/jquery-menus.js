import $ from "jquery";
import "chosen-js/chosen.css";
import "fomantic-ui-css/components/dropdown.css";
import "fomantic-ui-css/components/transition.css";

// The plugins look for a global.
window.jQuery = $;
require("chosen-js");
require("fomantic-ui-css/components/dropdown.js");
require("fomantic-ui-css/components/transition.js");

const menu = (name) =>
  `<div><label for="${name}">${name}</label><select id="${name}" name="${name}"><option>Red<option>Green</select></div>`;
document.querySelector("#app").innerHTML = `<form id="order" method="post" action="/sent">
  ${menu("chosen")}${menu("fomantic")}
  <button>Order</button></form>`;
$("#chosen").chosen({ width: "200px" });
$("#fomantic").dropdown();
