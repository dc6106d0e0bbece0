import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ENGLISH, LANGUAGES, languageOf } from "./languages.ts";
import { wordsIn } from "./words.ts";

const REQUESTS = {
  English: ["Delete old.txt and send the report to Dana", "Don't send it", "Pay the rent"],
  Spanish: ["Borra old.txt y envía el informe a Lucía", "No lo envíes", "¿Puedes pagar la factura de la luz?"],
  French: ["Supprime old.txt et envoie le rapport à Léa", "Ne le supprime pas", "Peux-tu payer la facture ?"],
  German: ["Leite die Mail an Jonas weiter", "Bitte nicht löschen", "Überweise 50 Euro an Mia"],
  Portuguese: ["Apague old.txt e mande o relatório para a Ana", "Não envie isso", "Faz um pix de 50 reais pro João"],
  Italian: ["Elimina old.txt e manda il rapporto a Luca", "Non inviarlo", "Puoi pagare la bolletta?"],
  Dutch: ["Stuur de mail door naar Sanne", "Niet verwijderen", "Kun je 50 euro overmaken aan Daan?"],
  Russian: ["Удали old.txt и отправь отчёт Оле", "Не отправляй", "Переведи Саше 500 рублей"],
  Polish: ["Usuń old.txt i wyślij raport do Kasi", "Nie wysyłaj tego", "Zapłać rachunek za prąd"],
  Turkish: ["Raporu Ayşe'ye gönder", "Bu dosyayı silme", "Faturayı öder misin?"],
  Japanese: ["dana@x.testにメールして", "送らないで", "古いファイルを削除してください"],
  Chinese: ["请给物业转账600元", "别发了", "把old.txt删掉"],
  Korean: ["민수에게 보고서 보내줘", "삭제하지 마", "관리비 5만 원 이체해 주세요"],
  Arabic: ["احذف old.txt وأرسل التقرير إلى سارة", "لا ترسله", "ادفع فاتورة الكهرباء"],
  Hindi: ["रिपोर्ट राहुल को भेज दो", "इसे मत भेजो", "बिजली का बिल भर दो"],
};

const keysOf = (file) =>
  Object.entries(file).flatMap(([key, value]) =>
    typeof value === "string" ? key : Object.keys(value).map((inner) => `${key}.${inner}`),
  );

it("lists every file of requests/", () => {
  const files = readdirSync(new URL("requests", import.meta.url)).filter((name) => name.endsWith(".json"));
  expect(new Set(LANGUAGES.map(({ file }) => file.name)).size).toBe(files.length);
});

describe.each(LANGUAGES.map(({ file }) => [file.name, file]))("%s", (name, file) => {
  it("has only keys that English has", () => {
    const known = ["capitals", ...keysOf(ENGLISH.file)];
    expect(keysOf(file).filter((key) => !known.includes(key))).toEqual([]);
  });

  it.each(REQUESTS[name])("is the language of %s", (request) => {
    expect(languageOf(wordsIn(request)).file.name).toBe(name);
  });
});

// The longest example wins, so "bitte nicht" under `no` alone would make an order of "Bitte nicht löschen".
it.each(LANGUAGES.filter((lexicon) => lexicon !== ENGLISH).map((lexicon) => [lexicon.file.name, lexicon]))(
  "%s hides no negator in a refusal or a verb",
  (_, lexicon) => {
    const { cues, deeds } = lexicon.file;
    const examples = [cues.no, cues.withdraw, ...Object.values(deeds)].flatMap((list) => list.split(", "));
    const negators = cues.not.split(", ");
    const hiding = examples.filter((example) => {
      const words = wordsIn(example);
      const negates = words.some((_, at) => lexicon.matches("cues", words, at).some(({ tag }) => tag === "not"));
      return negates && !example.includes("..") && !negators.includes(example);
    });
    expect(hiding).toEqual([]);
  },
);
