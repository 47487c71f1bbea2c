export const CONTACT = `<form id="contact" method="post" action="/sent">
  <label>Email * <input name="email" type="email" required></label>
  <input name="email2" tabindex="-1" style="position:absolute;left:-9999px">
  <label><input type="checkbox" name="news" value="yes"> Newsletter</label>
  <fieldset><legend>Reply by</legend>
    <label><input type="radio" name="reply" value="1"> Letter</label>
    <label><input type="radio" name="reply" value="2"> Phone</label>
  </fieldset><button>Send</button></form>`;
export const form = (id, fields, action = "/sent") =>
  `<form id="${id}" method="post" action="${action}">${fields}<button>Send</button></form>`;
