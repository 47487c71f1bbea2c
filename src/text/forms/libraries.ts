// Widgets of widely used libraries that no ARIA role gives away, by their class names.
// Each is tested against the library itself, in test/forms/widgets.slow.test.js.

const anyOf = (table: Record<string, string>) => RegExp(`(^|\\s)(${Object.values(table).join("|")})(\\s|$)`);

/** The outermost element of an editor whose text is in a frame, or is drawn from a model of its own. */
export const EDITOR_CLASS = anyOf({
  Ace: "ace_editor",
  "CodeMirror 5": "CodeMirror",
  TinyMCE: "tox-tinymce",
});

/** A menu that holds its hidden native control. */
export const MENU_CLASS = anyOf({
  "Choices.js": "choices",
  "Fomantic UI": "selection( [\\w-]+)* dropdown|dropdown( [\\w-]+)* selection",
});

/** An input with a calendar, or a close wrapper of one. */
export const PICKER_CLASS = anyOf({
  "Ant Design": "ant-picker",
  flatpickr: "flatpickr-input",
  "jQuery UI": "hasDatepicker",
  "react-datepicker": "react-datepicker__input-container",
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
  Selectize: ".selectize-dropdown .option",
}).join();
