import { type WorkerNews, type WorkerOptions, worker } from "../../api/temporal/worker.ts";
import { oneLine } from "../../findings/text.ts";
import type { Language } from "../../messages/language.ts";
import { temporalMessages } from "../../messages/temporal.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

function render(news: WorkerNews, lang: Language): string {
  const words = temporalMessages[lang];
  switch (news.type) {
    case "ready":
      return [
        news.areGiven ? words.serving : words.servingOwn,
        ...news.remotes.map((remote) => `  ${remote}`),
        words.ready(news.address),
      ].join("\n");
    case "took-up":
      return `${news.runId} · ${words.tookUp(oneLine(news.state.contract.title, 80))}`;
    case "let-go":
      return `${news.runId} · ${news.state.ending?.outcome ?? words.letGo}`;
    case "failed":
      return `${news.runId} · ${news.failure.code}: ${oneLine(news.failure.message, 1000)}`;
  }
}

export async function show(options: WorkerOptions, { lang, context, say }: Front): Promise<Shown> {
  const json = await worker({ ...options, onNews: (news) => say(render(news, lang)) }, context);
  return { json, text: temporalMessages[lang].stopped, exitCode: EXIT.yes };
}
