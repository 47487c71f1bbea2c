import { describe, expect, test } from "vitest";
import { page, siteOf } from "./site.js";

/** One site that mixes them all, and declares no language. */
const TEXTS = {
  zh: "請先安裝套件",
  ja: "形態素解析の手順",
  kana: "ユーザーガイドを読む",
  ko: "가상호스트를 설정합니다",
  th: "วิธีเปลี่ยนรหัสผ่านของคุณ",
  it: "Non so perché piove.",
  de: "Die Häuser an der Hauptstraße",
  compound: "Jede Konfigurationsdatei wird gelesen.",
  parts: "Konfiguration und Datei",
  ru: "Стоимость доставки ёлки",
  tr: "Kitaplarımızdan IŞIK İstanbul",
  ar: "زيارة المَكْتَبَة والمدرسة",
  he: "הזמנת כרטיסים בירושלים",
  hi: "लड़कियों की किताबें २०२४",
  el: "Η οδός Αθηνάς",
  en: "Installing certificates by e-mail",
  code: "Write C++ against version 3.11",
  other: "Write C against version 3.12",
};
const site = await siteOf(Object.entries(TEXTS).map(([name, text], i) => page(`/${name}`, `${900 + i}`, `<p>${text}`)));

describe("a word finds its page alone", () => {
  test.each([
    ["安裝", "zh"],
    ["套", "zh"],
    ["形態素", "ja"],
    ["ｶﾞｲﾄﾞ", "kana"],
    ["ガイド".normalize("NFD"), "kana"],
    ["호스트", "ko"],
    ["호스트".normalize("NFD"), "ko"],
    ["รหัสผ่าน", "th"],
    ["perche", "it"],
    ["PERCHÉ", "it"],
    ["perché".normalize("NFD"), "it"],
    ["ｐｅｒｃｈｅ", "it"],
    ["Haus", "de"],
    ["HAUPTSTRASSE", "de"],
    ["доставка", "ru"],
    ["елка", "ru"],
    ["kitaplar", "tr"],
    ["ışık", "tr"],
    ["istanbul", "tr"],
    ["مكتبة", "ar"],
    ["للمدرسه", "ar"],
    ["ירושלים", "he"],
    ["किताब", "hi"],
    ["लडकी", "hi"],
    ["2024", "hi"],
    ["ΟΔΟΣ", "el"],
    ["install", "en"],
    ["certificate", "en"],
    ["email", "en"],
    ["C++", "code"],
  ])("%s", async (query, name) => {
    expect(await site.find(query)).toEqual([`/${name}`]);
  });
});

test("the snippet keeps the accent", async () => {
  expect((await site.call({ query: "perche" })).results[0].snippet).toBe(TEXTS.it);
});

test("a part of a compound finds it, after the page with the word itself", async () => {
  expect(await site.find("Datei")).toEqual(["/parts", "/compound"]);
});

test("a version number is matched whole", async () => {
  expect((await site.find("3.11"))[0]).toBe("/code");
  expect((await site.find("3.12"))[0]).toBe("/other");
});

test.each(["certifciates", "sertificates", "ertificates", "cetrificatse"])("misspelt %s", async (query) => {
  expect(await site.find(query)).toEqual(["/en"]);
});

test.each(["zzzzqqqq", "2025", "?!", "猫"])("%s finds nothing", async (query) => {
  expect(await site.call({ query })).toMatchObject({ count: 0, results: [] });
});
