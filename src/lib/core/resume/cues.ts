/** Words that show what a sentence is for, in English, Korean, Japanese and Chinese, and rules in some more. */

import { anyOfInAnyCase } from '../text/pattern';

/** Spanish, Portuguese, French, Italian and German, then Russian, which `\b` does not know. */
const FOREIGN_PROHIBITION = anyOfInAnyCase(
  /\b(?:nunca|jamás|jamais|niemals|ne pas|ne (?:\w+ez|doi[st]|faut) (?:pas|plus))\b/,
  /\bnão (?:use|faça|altere|mude|mexa|remova|deve)|\bnon (?:usare|fare|modificare|cambiare|toccare|rimuovere)\b/,
  /^\W*no (?:us|romp|cambi|toqu|modifiqu|borr|elimin|hag|agregu|añad)[ae]s\b/,
  /\b(?:darf|darfst|soll|sollte) (?:\w+ ){0,3}nicht\b/,
  /(?:^|[ ,])(?:нельзя|никогда|не (?:надо|нужно|долж|[а-я]{1,16}(?:ай|яй|йте)(?![а-я])))/,
);
const FOREIGN_DEMAND = anyOfInAnyCase(
  /\b(?:siempre|sempre|deben?|deber[ií]an?|devem?|devono|doit|doivent|il faut|muss|müssen|aseg[uú]rate|mant[eé]n|mantenha)\b/,
  /(?:^|[ ,])(?:всегда|обязательно|долж[ен])/,
);

const RULE = anyOfInAnyCase(
  FOREIGN_PROHIBITION,
  FOREIGN_DEMAND,
  /\b(?:don['’]?t|do not)\b(?! (?:know|think|understand|see|get|have|remember|seem|work|tink)\b)/,
  /\b(?:never|always|must|mustn['’]?t|shouldn['’]?t|should not|avoid|make sure|ensure|no need|not allowed|forbidden)\b/,
  /\b(?:only|instead|rather than|without|stop|keep|stick|leave|skip|ignore|remember|important|prefer|in full)\b/,
  /\b(?:from now on|going forward|in (?:the )?future|for now|not yet|out of scope|(?:each|every|next) time|whenever|(?:for|after|before) (?:each|every|any))\b/,
  /\b(?:stays?|remains?|preserved?|left) (?:unchanged|untouched|the same|as (?:it )?is)\b/,
  /\b(?:hard (?:cap|limit)|budget|at most|no more than|maximum|abort|wait for|until I|note that|(?:is|are) (?:not )?to be|(?:is|are) not an?)\b/,
  /\bbefore (?:you|we|\w+ing)\b|(?:^|[,.;:!] ?|\b(?:and|but|with|please|so) )\W{0,3}no[ -][a-z]|, not? [a-z`]/,
  /(?:^|[,.;:!] ?|\b(?:and|but|please|just|should|let['’]?s|we|can) )\W{0,3}(?:\w+ )?(?:use|follow) (?!cases?\b)/,
  /지 ?마|지 ?말|말고|반드시|절대|금지|항상|꼭 |없이|유지|안 ?[돼됩]|해야|앞으로|나중에/,
  /ないで|必ず|禁止|絶対|不要|しない|たくない|[いれ]らない|ずに|あとで|後で|だけ|のみ|常に|今後|じゃなく/,
  /[别別]|必[须須]|不能|只能|不用|始终|以后/,
);

/** Lays down how to work or what to leave alone, and so outlives its own turn. */
export const isRule = (sentence: string): boolean => RULE.test(sentence);

const LIMITS = anyOfInAnyCase(
  /\b(?:unchanged|untouched|do not|don['’]ts?|never|must|not to|non-goals|out of scope|off limits)\b/,
  /\b(?:constraints|rule(?:s|set)|principles|guardrails?|mandatory|non-negotiables?|definition of done|acceptance criteria)\b/,
  /\b(?:reglas|regras|règles|regeln|regole|restricciones|restrições|contraintes)\b|правила|ограничения/,
  /금지|규칙|제약|禁止|ルール|制約|规则|约束/,
);

/** A heading or lead-in that makes a rule of every item under it: "Files to leave unchanged". */
export const setsLimits = (lead: string): boolean => LIMITS.test(lead);

export const forbids = (sentence: string): boolean =>
  /\b(?:do not|don['’]t|never|must not)\b|금지|禁止|ないこと|ないで|はしない|使わない|지 ?마/i.test(
    sentence,
  ) || FOREIGN_PROHIBITION.test(sentence);

/** Forbids a step that leaves the session, as "never push" does, and so outlasts the command that said it. */
export const forbidsShipping = (sentence: string): boolean =>
  forbids(sentence) &&
  /\b(?:push|commit|amend|merg|branch|force|delet|deploy|publish|releas|secret)|푸시|커밋|プッシュ|コミット|推送|提交/i.test(
    sentence,
  );

/** A point in a procedure at which the user has to agree. */
export const awaitsUser = (sentence: string): boolean =>
  /\b(?:gate|stop|pause|halt|wait for|(?:ask|confirm with) the user)\b/i.test(sentence);

/** Agents say so also of what they did an hour before. */
export const claimsInability = (reply: string): boolean =>
  /\bI(?: (?:don['’]t|do not) have (?:\w+ )?(?:access|credentials|permission)| (?:can['’]t|cannot|am unable to) (?:access|reach|connect|run|log in)| need (?:\w+ )?(?:access|credentials))\b/i.test(
    reply,
  );

export const ERROR_LINE =
  /^.{0,120}?\b(?:error|fail(?:ed|ure)|fatal|exception|panic|conflict|denied|cannot|unable|not found)\b.*(?<![;{])$/im;

const WISH =
  /\b(?:should|needs? to|has to|have to|want|i['’]d like|let['’]?s|we (?:can|could|will))\b|싶|하자|ほしい|欲しい|たい|べき|希望|应该/i;

/** Says how something ought to be, which is more than a question or a remark does. */
export const isWish = (text: string): boolean => WISH.test(text);

/** One plain question, which sets nothing: "why are there two handlers?". */
export const onlyAsks = (message: string): boolean =>
  /^(?:\w+, )?(?:why|what|how|where|which|is|are|do|does|did|any)\b[^.!?\n]*\?$/i.test(message);

const OBJECTION = anyOfInAnyCase(
  /^\W*(?:no|nope|nah|wait|stop|hold on|sorry|oops|hm+,? (?:no|wait))\b/,
  /\b(?:actually|revert|undo|undid|roll(?:ed)? ?back|never ?mind|scratch that|forget (?:it|that|about)|changed my mind|on second thoughts?|after all)\b/,
  /^아니|되돌|취소|^いや|やっぱ|戻して|やめ|算了|撤销|不对/,
);

/** May take back the message before it. */
export const isObjection = (message: string): boolean => OBJECTION.test(message.slice(0, 200));

const REVERSAL =
  /\b(?:remove|delete|drop|get rid|no longer|any ?more|switch|replace|(?:can|may) now|now (?:you|we) (?:can|may)|(?:is|are|it['’]s) (?:now )?(?:fine|ok|okay|allowed)|go ahead and|feel free)\b/i;
const COMMON_WORDS = new Set(
  `the and for that this with you can not don't never always must only keep use should are but all any
  from have want make sure now then just its it's our your what when will would also please there they`.split(
    /\s+/,
  ),
);

/** The words that say what a sentence is about. */
export const subjectsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z][\w'-]{2,}/g) ?? []).filter((word) => !COMMON_WORDS.has(word));

/** May lift a rule about one of `subjects`, as "remove the old files" lifts "keep the old code". */
export const mayOverrule = (message: string, subjects: Set<string>): boolean =>
  REVERSAL.test(message) && subjectsOf(message).some((word) => subjects.has(word));

const GOES_ON =
  /\b(?:continue|proceed|resume|carry on|go (?:on|ahead)|keep going|next(?: one)?|again|retry|the rest|where were we|status|progress|done\?|finish)(?!\w)|계속|다음|続け|続き|次[はへに]|继续/i;

/** A short message that sends the agent on with earlier work, and sets no task of its own. */
export const onlyGoesOn = (message: string): boolean =>
  message.length <= 80 && GOES_ON.test(message);

const FINDING = anyOfInAnyCase(
  /\b(?:because|revert(?:ed|ing)|instead|workaround|caveat|limitation|on purpose|deliberately|intentionally|pre-?existing|unrelated|flaky)\b/,
  /\b(?:not|n['’]t|never)(?: yet| been)* (?:work|fix|support|commit|push|merge|test|verif|run|touch|chang|implement|includ|address|possible)/,
  /\b(?:must|never|uncommitted|untouched|unchanged|skipped|deferred|blocked|remain(?:s|ing)|still|left (?:as|out|for|alone|to)|next steps?|you(?:['’]ll)? need to)\b/,
  /때문|아직|남은|ため|まだ|残り|未完|未対応|尚未/,
);

const CAUSE =
  /\b(?:root cause|the (?:real |actual )?(?:cause|problem|issue|bug|culprit|reason) (?:is|was)|caused by|turn(?:s|ed) out|(?:is|was) the (?:cause|culprit|problem|bottleneck))\b|원인|原因/i;

export const namesCause = (sentence: string): boolean => CAUSE.test(sentence);

const DEAD_END =
  /\b(?:revert(?:ed|ing)|(?:did|does|wo)(?: not|n['’]t) (?:work|help)|(?:was|were) lost|dead end|wrong approach|workaround|false positive)\b/i;

const OBSTACLE = anyOfInAnyCase(
  /\b(?:pre-?existing|unrelated|flaky|transient|mismatch|unavailable|rate.limit\w*|timed out|timeouts)\b/,
  /\b(?:(?:is|are|was|were) block(?:ed|ing)|(?:not|n['’]t) (?:installed|available|supported|allowed))\b/,
);

/** Tells of an approach that was given up, or of trouble that the next agent would run into too. */
export const isSetback = (sentence: string): boolean =>
  DEAD_END.test(sentence) || OBSTACLE.test(sentence);

const RETRACTION = anyOfInAnyCase(
  /\b(?:(?:I|that|this|belief|theory|assumption|diagnosis) was wrong|my (?:mistake|bad|error)|I (?:had )?(?:assumed|mis\w+|overlooked)|correction:)/,
  /\b(?:(?:not|n['’]t) actually|no longer (?:needed|necessary|applies)|is dead|ruled out|red herring|false alarm)\b/,
  /\b(?:was|were|is|are) already (?:updated|fixed|done|handled|implemented|removed|merged)\b/,
);

/** Takes back what the agent said before. Without it, the earlier claim would seem to stand. */
export const retracts = (sentence: string): boolean => RETRACTION.test(sentence);

/** An agent's sentence that gives a cause, a dead end or a loose end, which the code does not show. */
export const isFinding = (sentence: string): boolean =>
  FINDING.test(sentence) || namesCause(sentence) || citesUser(sentence);

/** The agent names a rule of the user's, which may come from its memory and stand in no message. */
export const citesUser = (sentence: string): boolean =>
  /\b(?:per your|your (?:\w+ )?(?:convention|rule|preference|instruction|policy)|you (?:asked|told|wanted) me (?:not )?to)/i.test(
    sentence,
  );

export const recommends = (sentence: string): boolean =>
  /\b(?:I(?:['’]d| would)? (?:recommend|suggest|lean|go with)|my (?:recommendation|pick|take))\b/i.test(
    sentence,
  );

const LOOSE_END = anyOfInAnyCase(
  /\b(?:from now on|going forward|next time)\b|今後|次回|앞으로/,
  /(?:\bnot|n['’]t)\b[^.]{0,40}\byet\b|\b(?:untouched|skipped|left (?:as|out|alone))\b/,
  /\b(?:not|n['’]t|never)(?: yet| been)* (?:commit|push|merge|test|verif|run|implement|address|fix|done|start)/,
  /\b(?:caveats?|pre-?existing|uncommitted|unpushed|unstaged|untracked|deferred|blocked|held off|still (?:open|fail|need|pending|missing|broken)|remains? (?:open|to)|you(?:['’]ll| still)? need to)\b/,
);

/** The labels with which an agent sets a sentence apart as the one to remember. */
const FLAGGED =
  /^\W*(?:bottom line|tl;?dr|verdict|notable \w+|note|important|gotcha|warning|heads.up|worth (?:noting|knowing))\**[:—]/i;

/** What a successor misses most: what is left open, a cause, advice, or a claim taken back. */
export const isLooseEnd = (sentence: string): boolean =>
  LOOSE_END.test(sentence) ||
  recommends(sentence) ||
  FLAGGED.test(sentence) ||
  namesCause(sentence) ||
  retracts(sentence);

/** Says only what the agent does next, which the calls and the closing reply tell better. */
export const onlyAnnounces = (sentence: string): boolean =>
  sentence.length < 200 &&
  !citesUser(sentence) &&
  /^(?:(?:good|great|ok|now|first|next|then|so)(?:[,.]| —)? )*(?:let me (?!know)|let['’]s |(?:add|update|create|check|run|commit|fix|verify) (?:the|an?|it|this|if|whether) )|^(?:now|next,?) (?!the\b|I\b|it\b|we\b)|^now (?:I['’]ll|I (?:need|have|can)|the \S+( \S+)?\W*$)/i.test(
    sentence,
  );

const PASSING = anyOfInAnyCase(
  /\b(?:running|compiling|pending|under ?way|waiting|standing by|in progress|so far)\b/,
  /\b(?:seems? to|appears? to|might|may (?:be|have|not)|maybe|perhaps|probably|likely|could be|I (?:think|suspect|guess))\b|것 같|かも|可能/,
);

/** A guess, or a word on how far the work has got. Either is out of date once the turn is over. */
export const isPassing = (sentence: string): boolean => PASSING.test(sentence);

const INTENT =
  /^(?:(?:[Nn]ow|[Nn]ext|[Ff]irst|[Tt]hen),? )?(?:I['’](?:ll|m \w+ing)|I (?:will|need to|should)|[A-Z]\w+ing) /;

/** "I'll move the table", with no reason or limit. A closing reply tells what came of it. */
export const statesIntent = (sentence: string): boolean =>
  INTENT.test(sentence) &&
  !/\b(?:only|not|since|is|was)\b|n['’]t/.test(sentence) &&
  !isFinding(sentence) &&
  !isSetback(sentence);

/** "Let me add logging to the cart test:" */
export const announcesEdit = (sentence: string): boolean =>
  /\b(?:let me|let['’]s|I['’]ll|I will)(?: now| also)? (?:add|fix|update|change|remove|write|create|implement|replace|rename)\b/i.test(
    sentence,
  );

export const claimsEdit = (sentence: string): boolean =>
  /\b(?:added|fixed|updated|changed|removed|wrote|written|created|implemented|replaced|renamed|in place|was \w+ing)\b/i.test(
    sentence,
  );
