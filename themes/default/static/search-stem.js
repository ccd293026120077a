// Martin Porter's second stemmer for English, the one that Snowball calls "english".
// British endings are first spelt the American way, so that "optimise" and "optimizing" have one stem.

const VOWEL = /[aeiouy]/;

/** A `y` that is a consonant is written `Y` meanwhile. */
const SHORT_SYLLABLE = /([^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy])$/;

/** The first region starts after these, or else after the first consonant that follows a vowel. */
const FIRST_SYLLABLE = /^(gener|commun|arsen|.*?[aeiouy][^aeiouy]|.*)/;
const SYLLABLE = /^(.*?[aeiouy][^aeiouy]|.*)/;

const ENDS_LIKE_A_FORM = /^(news|bias|atlas|only|early|inning|outing|herring|earring|proceed|exceed|succeed)$/;

/** Endings that become shorter ones. The longest that fits is tried, and no other. */
const COMPOUND_ENDINGS = endings(`
  tional>tion enci>ence anci>ance abli>able entli>ent izer>ize ization>ize ational>ate ation>ate ator>ate alism>al
  aliti>al alli>al fulness>ful ousli>ous ousness>ous iveness>ive iviti>ive biliti>ble bli>ble logi>log fulli>ful
  lessli>less cli>c dli>d eli>e gli>g hli>h kli>k mli>m nli>n rli>r tli>t`);
const ADJECTIVE_ENDINGS = endings("tional>tion ational>ate alize>al icate>ic iciti>ic ical>ic ful> ness>");
const LAST_ENDING = /(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|ism|ate|iti|ous|ive|ize|(?<=[st])ion)$/;

/** @param {string} term In lower case. */
export function stem(term) {
  if (!/^[a-z]{3,}$/.test(term)) return term;
  let word = term.replace(/(?<=...[lmnrt])([iy])s(?=(e[ds]?|ers?|ing|ations?)$)/, "$1z");
  word = word.replace(/(^|[aeiouy])y/g, "$1Y");
  const first = word.match(FIRST_SYLLABLE)[0].length;
  const second = first + word.slice(first).match(SYLLABLE)[0].length;

  if (!ENDS_LIKE_A_FORM.test(word)) word = withoutPlural(word);
  if (ENDS_LIKE_A_FORM.test(word)) return word;
  word = withoutTense(word, first).replace(/(?<=.[^aeiouy])[yY]$/, "i");
  word = shortened(word, COMPOUND_ENDINGS, first);
  word = word.endsWith("ative") ? without(word, /ative$/, second) : shortened(word, ADJECTIVE_ENDINGS, first);
  word = without(word, LAST_ENDING, second);
  word = without(word, /e$|(?<=l)l$/, word.endsWith("e") && !SHORT_SYLLABLE.test(word.slice(0, -1)) ? first : second);
  return word.toLowerCase();
}

/** @param {string} word */
function withoutPlural(word) {
  if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return word.replace(/(?<=ss)es$|(?<=[aeiouy].*[^su])s$/, "");
}

/**
 * @param {string} word
 * @param {number} first Where its first region starts.
 */
function withoutTense(word, first) {
  if (/eed(ly)?$/.test(word)) return word.lastIndexOf("eed") >= first ? word.replace(/d(ly)?$/, "") : word;
  const bare = word.replace(/(ed|ing)(ly)?$/, "");
  if (bare === word || !VOWEL.test(bare)) return word;
  if (/(at|bl|iz)$/.test(bare)) return `${bare}e`;
  // "added" keeps its double letter.
  if (/([bdfgmnprt])\1$/.test(bare)) return /^[aeo]..$/.test(bare) ? bare : bare.slice(0, -1);
  return bare.length <= first && SHORT_SYLLABLE.test(bare) ? `${bare}e` : bare;
}

/**
 * @param {string} word
 * @param {string[][]} table
 * @param {number} region Where the part of the word starts that may change.
 */
function shortened(word, table, region) {
  const [ending, shorter] = table.find(([ending]) => word.endsWith(ending)) ?? ["", ""];
  // The letter before "li" and "ogi" is only a condition.
  const changed = /^(logi|[^b]li)$/.test(ending) ? ending.length - 1 : ending.length;
  return word.length - changed >= region ? word.slice(0, word.length - ending.length) + shorter : word;
}

/**
 * @param {string} word
 * @param {RegExp} ending
 * @param {number} region Where the part of the word starts that may go.
 */
function without(word, ending, region) {
  const at = word.search(ending);
  return at >= region ? word.slice(0, at) : word;
}

/**
 * @param {string} rules Each is `ending>shorter`.
 * @returns {string[][]} The longest ending first.
 */
function endings(rules) {
  const table = rules.match(/\S+/g).map((rule) => rule.split(">"));
  return table.sort(([a], [b]) => b.length - a.length);
}
