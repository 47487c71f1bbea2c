import ace from "ace-code";
import CodeMirror from "codemirror";
import tinymce from "tinymce";
import "codemirror/lib/codemirror.css";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/skins/ui/oxide/skin.css";
import "tinymce/themes/silver";

document.querySelector("#app").innerHTML = `<form id="article" method="post" action="/sent">
  <div><label for="style">Style</label><textarea id="style" name="style">Old</textarea></div>
  <div><p>Script</p><div id="script" style="height: 80px">Old</div></div>
  <div><label for="story">Story</label><textarea id="story" name="story">Old</textarea></div>
  <button>Publish</button></form>`;
const style = CodeMirror.fromTextArea(document.querySelector("#style"));
const script = ace.edit("script");
tinymce.init({ selector: "#story", license_key: "gpl", skin: false, content_css: false }).then(([story]) => {
  window.held = () => ({ style: style.getValue(), script: script.getValue(), story: story.getContent() });
});
