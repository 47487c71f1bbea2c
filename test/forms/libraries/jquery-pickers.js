import $ from "jquery";
import "jquery-ui/themes/base/core.css";
import "jquery-ui/themes/base/datepicker.css";
import "bootstrap-datepicker/dist/css/bootstrap-datepicker.standalone.css";

// Both plugins are called `datepicker`, and jQuery UI looks for a global.
window.jQuery = $;
if (location.pathname === "/jquery-ui") require("jquery-ui/dist/jquery-ui.js");
else require("bootstrap-datepicker");

document.querySelector("#app").innerHTML = `<form id="stay" method="post" action="/sent">
  <p><label>Arrival <input name="arrival" class="datepicker" value="01.12.2030"></label>
  <p><label>Departure <input name="departure" class="datepicker" value="02.12.2030"></label>
  <button>Book</button></form>`;
const isWeekday = (date) => date.getDay() % 6 !== 0;
$("input").datepicker(
  $.ui
    ? { dateFormat: "dd.mm.yy", beforeShowDay: (date) => [isWeekday(date)] }
    : { format: "dd.mm.yyyy", beforeShowDay: isWeekday },
);
