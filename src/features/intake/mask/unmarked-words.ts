// What tells a name where its marker is typed carelessly, or is shared with the next name.
import { anyOf } from "../../../core/wording/words/vocabulary.ts";

/** After one of these, `mr`, `ms` and `dr` are a merge request, a unit or a doctor, and no title. */
export const BEFORE_A_NOUN = anyOf("an?, the, this, that, each, every, my, our, your, their, one, new, open, per, in");

/** In lower case there is only this list to say that a word is no name. */
export const NO_NAME =
  anyOf(`an?, the, this, that, these, those, each, every, all, any, some, no, not, my, our, your, their, its, own, new, i, we, you, he, she, it, they, there,
  and, or, but, so, then, when, if, because, also, once, next, finally, as, at, by, for, from, in, into, of, on, to, with, about, after, before,
  is, are, was, were, has, have, gets?, can, must, needs?, mr, mrs, ms, dr,
  review(?:s|ers?)?, comments?, descriptions?, titles?, templates?, pipelines?, approvals?, authors?, links?, numbers?, ids?, lists?, status, diffs?, merged?s?`);

/** In lower case, the word after one of these is the surname. */
export const GIVEN_NAME =
  anyOf(`john, james, robert, michael, william, david, richard, joseph, thomas, charles, daniel, matthew, anthony, mark, paul, steven, andrew, peter, george, kevin, brian,
  chris, tom, mike, bob, alex, sam, mary, patricia, jennifer, linda, elizabeth, barbara, susan, jessica, sarah, karen, lisa, nancy, emily, emma, anna, alice, jane, laura, maria,
  taro, jiro, ichiro, hiroshi, takashi, kenji, ken, akira, yuki, hanako, yoko, keiko`);

/** A post that is used in place of さん. It follows a department just as often, so the name must look like a surname. */
export const POST = anyOf("副?(?:本部|工場|[社会部課係次室所])長, 主任, 専務, 常務, 先生, 先輩");

/** The usual last characters of a Japanese surname, and the commonest surnames that end otherwise. */
export const SURNAME_SHAPE =
  anyOf(`[一-龠々]{1,2}[田藤山川木野井村原島嶋崎﨑沢澤谷橋辺邊邉岡松浦尾瀬塚池林森], [林森原関堀辻東南岡],
  田中, 山中, 野中, 清水, [山橋松坂岡宮杉森川藤西根岩]本, [山田谷野川坂樋関江原]口, [井村川三]上, [山木松宮森竹]下, [阿安渡服岡]部, [中大小]西, [大小]久保, 久保,
  [大白]石, [武竹堀山大]内, 金子, 菊地, 小泉, 土屋, 望月, 五十嵐, [松徳富]永, 大城, 宮城, 比嘉, 千葉, 秋元, 大竹`);

export const NO_SURNAME = anyOf(
  "分野, 視野, 周辺, 土木, 材木, 登山, 沢山, 天井, 市町村, 農村, 農林, 森林, 河川, 葛藤, 蓄?電池, [末語首]尾",
);
