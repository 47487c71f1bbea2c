// Widgets of widely used libraries that no ARIA role gives away, by their class names.

const anyOf = (table: Record<string, string>) => RegExp(`(^|\\s)(${Object.values(table).join("|")})(\\s|$)`);

/** The outermost element of an editor whose text is in a frame, or is drawn from a model of its own. */
export const EDITOR_CLASS = anyOf({
  Ace: "ace_editor",
  "CKEditor 4": "cke_chrome",
  "CodeMirror 5": "CodeMirror",
  Monaco: "monaco-editor",
  TinyMCE: "tox-tinymce|mce-tinymce",
});

/** A menu that holds its hidden native control. */
export const MENU_CLASS = anyOf({
  "Choices.js": "choices",
  "Fomantic UI": "selection( [\\w-]+)* dropdown|dropdown( [\\w-]+)* selection",
});

/** An input with a calendar, or a close wrapper of one. */
export const PICKER_CLASS = anyOf({
  "Ant Design": "ant-picker",
  "Element Plus": "el-date-editor",
  flatpickr: "flatpickr-input",
  "jQuery UI": "hasDatepicker",
  "react-datepicker": "react-datepicker__input-container",
  "Vue Datepicker": "dp__input",
  "bootstrap-datepicker, and most hand-made ones": "(js-)?date-?(time-?)?picker",
});

/** Choices.js marks up what a closed menu has chosen as a second list of options. */
export const CHOSEN_LIST = ".choices__inner > [role=listbox]";

/** The options of an open menu. These libraries give theirs no role, or give it to an unseen copy. */
export const OPTION_SELECTOR = Object.values({
  ARIA: `[role=option]:not(${CHOSEN_LIST} *)`,
  "Ant Design": ".ant-select-item-option",
  Chosen: ".chosen-results .active-result",
  "Fomantic UI": ".ui.dropdown .menu > .item",
  "jQuery UI": ".ui-autocomplete .ui-menu-item",
  "Nice Select": ".nice-select .option",
  Selectize: ".selectize-dropdown .option",
}).join();
