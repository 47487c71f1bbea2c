import type { Document } from "domhandler";
import { findElement, isArticle, isMain, rawText } from "../tree.ts";
import { readLandmarks } from "./landmarks.ts";
import { partsOf } from "./model/parts.ts";
import { type SurveyOptions, surveyPage } from "./survey.ts";

/** A page with no title that shows less than the first, and conceals more than the second, waits for a script. */
const [BARE_TEXT, CONCEALED_TEXT] = [200, 300];
const ANY_DEPTH = 512;

function read(root: Document, url: URL, options: SurveyOptions) {
  const survey = surveyPage(root, url, options);
  const landmarks = readLandmarks(survey);
  return { survey, page: partsOf(survey, landmarks), chrome: landmarks.chrome };
}

/** Measures a page as it will be once its scripts have shown it. Some forums put all of it in a `<noscript>`. */
export function readShown(root: Document, url: URL, options: SurveyOptions) {
  const shown = read(root, url, options);
  const { total, concealed, described } = shown.survey;
  if (
    total.titles > 0 ||
    shown.page.units.reduce((sum, unit) => sum + (unit.isMarked ? unit.length : 0), 0) >= BARE_TEXT
  )
    return shown;
  const scripts = new Set(described.filter(({ name }) => name === "script"));
  const lengths = concealed.map((element) => {
    const { length } = rawText(element, scripts, ANY_DEPTH).replace(/\s+/g, " ");
    const holdsPage = isMain(element) || findElement(element, (inner) => isMain(inner) || isArticle(inner));
    return holdsPage && length > total.text ? length + CONCEALED_TEXT : length;
  });
  const revealed = concealed[lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b), CONCEALED_TEXT))];
  return revealed ? read(root, url, { ...options, revealed }) : shown;
}
