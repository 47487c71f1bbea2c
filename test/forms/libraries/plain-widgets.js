import flatpickr from "flatpickr";
import IMask from "imask";
import TomSelect from "tom-select";
import "flatpickr/dist/flatpickr.css";
import "tom-select/dist/css/tom-select.css";

document.querySelector("#app").innerHTML = `<form id="order" method="post" action="/sent">
  <label for="colour">Colour</label><select id="colour" name="colour"><option>Red<option>Green</select>
  <label for="sizes">Sizes</label><select id="sizes" name="sizes" multiple><option selected>S<option>M<option>L</select>
  <p><label>Day <input id="day" name="day" required></label>
  <p><label>Back <input id="back" name="back" required></label>
  <p><label>Phone <input id="phone" name="phone"></label>
  <p><label>Amount <input id="amount" name="amount"></label>
  <button>Order</button></form>`;
new TomSelect("#colour");
new TomSelect("#sizes");
flatpickr("#day", { dateFormat: "d.m.Y", minDate: "2030-01-01" });
flatpickr("#back", { altInput: true });
window.phoneMask = IMask(document.querySelector("#phone"), { mask: "+{1} (000) 000-0000" });
IMask(document.querySelector("#amount"), {
  mask: Number,
  thousandsSeparator: ",",
  radix: ".",
  padFractionalZeros: true,
});
